#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// Shenandoah's work, mostly as factors on the shared costs, so that a fit to a G1 log carries over.
/// The defaults are fitted to the recorded runs of five programs under both collectors.
struct ShenandoahCosts {
  double marking_factor = 1.75;       ///< on the shared cost of marking
  double evacuation_factor = 0.5;     ///< on the shared cost of copying
  double update_factor = 0.3;         ///< updating references, relative to marking the same objects
  Duration pause = microseconds(25);  ///< what every pause takes at least
  Duration per_thousand_regions = microseconds(80);   ///< one pass over the regions in a pause
  Duration clear_marks_per_gib = microseconds(1100);  ///< of heap in use
  Duration class_unloading = microseconds(1400);  ///< for 1 MiB of metadata; it grows with the square root
  double barrier_slowdown = 1.25;                 ///< of the program's CPU time, between cycles
  double cycle_slowdown = 1.35;                   ///< the same during a cycle
  Duration roots;  ///< added to each phase that scans roots, for a program with much code
  // Of the generational mode (guesses).
  double remembered_factor = 1;   ///< on scanning dirty cards and newly promoted objects
  double old_marking_factor = 1;  ///< relative to marking young objects
};

}  // namespace heapcast
