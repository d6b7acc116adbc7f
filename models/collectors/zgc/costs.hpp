#pragma once

#include "models/jvm/work.hpp"

namespace heapcast::zgc {

/// ZGC's work, mostly as factors on the shared costs. The values are guesses from the recorded programs'
/// logs.
struct ZgcCosts {
  double marking_factor = 1.7;
  Duration marking_fixed = milliseconds(4);  ///< elapsed: its workers wait for the program's threads
  double roots_factor = 1.5;
  double relocation_factor = 1.5;
  double unloading_factor = 0.4;
  Duration selection = milliseconds(1.8);
  Duration pause = microseconds(20);
  double barrier_slowdown = 1.06;
  double cycle_slowdown = 1.2;
};

inline Duration class_work(const Costs& costs, Bytes metaspace) {
  return costs.full_gc_fixed / 2 + costs.full_gc_per_class_mib * to_mib(metaspace);
}

struct MarkingTask {
  LiveData live;
  Bytes metaspace;
  bool young_alone = false;
  int workers = 1;
  double cards = 0;  ///< of old objects that refer to young ones
};

/// In CPU time of all workers together.
struct MarkingWork {
  Duration fixed;
  Duration roots;
  Duration tracing;

  Duration total() const { return fixed + roots + tracing; }
};

inline MarkingWork marking_cost(const Costs& costs, const ZgcCosts& own, const MarkingTask& task) {
  constexpr double young_share_of_roots = 0.3;  // a guess
  // Workers beyond the first cannot share all of it.
  const double idling = 1 + costs.serial_share * (task.workers - 1);
  return {.fixed = own.marking_fixed * task.workers,
          .roots = class_work(costs, task.metaspace) *
                   (own.roots_factor * (task.young_alone ? young_share_of_roots : 1)),
          .tracing = (marking_work(costs, task.live) + costs.scan_per_thousand_cards * (task.cards / 1000)) *
                     (own.marking_factor * idling)};
}

}  // namespace heapcast::zgc
