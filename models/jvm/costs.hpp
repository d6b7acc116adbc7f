#pragma once

#include "models/collectors/shenandoah/costs.hpp"
#include "sim/core/units.hpp"

namespace heapcast {

/// What collector work truly costs on a machine, in CPU time of one thread. The heuristics never see these.
/// Unless marked as a guess, a default is fitted to K-means runs on a 2-CPU x86-64 virtual machine.
struct Costs {
  Duration pause_fixed = microseconds(470);   ///< serial work in every young pause
  Duration roots = microseconds(1000);        ///< stacks, classes and code; shared by the workers
  Duration per_region = microseconds(0.5);    ///< choosing and freeing one collected region
  Duration copy_per_mib = microseconds(350);  ///< copying, by volume
  Duration copy_per_million_objects = milliseconds(26);
  Duration update_per_million_references = milliseconds(4.5);  ///< following the slots of reference arrays
  Duration scan_per_thousand_cards = microseconds(400);
  Duration merge_per_thousand_cards = microseconds(20);
  double cards_per_old_mib = 500;  ///< that refer into a MiB of live old data (a guess)
  double serial_share = 0.12;      ///< of copying and of a Full GC, the part that workers cannot share

  Duration worker_start = microseconds(8);                     ///< waking one more worker (a guess)
  Duration steal = microseconds(1);                            ///< one successful steal (a guess)
  Duration scan_state = microseconds(4);                       ///< building one worker's state (a guess)
  Duration scan_state_per_thousand_regions = microseconds(8);  ///< and its array of young regions (a guess)

  Duration mark_per_mib = microseconds(120);  ///< concurrent marking, by live volume
  Duration mark_per_million_objects = milliseconds(22);
  double rebuild_share = 0.35;  ///< rebuilding remembered sets, relative to marking
  Duration remark = microseconds(1000);
  Duration cleanup = microseconds(80);
  double full_gc_factor = 1.0;  ///< a Full GC, relative to copying the same live data

  Duration first_touch_per_mib = microseconds(250);  ///< page faults in memory that was not pre-touched
  double noise = 0.2;                                ///< log-normal sigma of a pause's or a phase's work

  ShenandoahCosts shenandoah;

  /// Copying follows the object graph, and so takes only this much out of a region at a time. It ranges from
  /// 5 KiB to all of it in the failed evacuations of ten recorded programs.
  Bytes live_data_per_visit = kib(14);
  /// Of the program's CPU time during a G1 cycle, by its barrier and the shared caches. Fitted to the
  /// allocation rates of recorded programs in and between cycles.
  double marking_slowdown = 1.15;
  /// Copying a survivor again, relative to copying it out of eden. Survivors lie close together, in the order
  /// in which they are reached. The default costs of copying are a mean over both.
  double recopy_factor = 1;
  /// After survivors overflow, the share of the dead ones that the next pause copies all the same, because
  /// promoted objects refer to them. It is high where the data is one connected graph.
  double held_after_overflow = 0;

  // What follows the size of the heap or of the classes, whatever is alive. Fitted to collections of nearly
  // empty heaps of 1 to 8 GiB on 2 and on 6 CPUs.
  Duration per_collected_gib = microseconds(512);  ///< clearing the cards of the collected regions
  Duration full_gc_fixed = microseconds(1700);
  Duration full_gc_per_class_mib = microseconds(280);  ///< of metaspace: its roots, and unloading
  Duration full_gc_per_used_gib = milliseconds(5.5);   ///< walking and resetting the regions in use
  Duration full_gc_per_committed_gib =
      milliseconds(1.8);  ///< clearing marks; memory bounds it, not the workers
  /// On `noise`. The fixed part of a pause waits for threads to wake, so on a shared machine it varies far
  /// more than the work does.
  double fixed_noise_factor = 6;
  double full_gc_noise_factor = 1;
  /// How many times longer all collector work takes than the CPU time that it gets, as under a CPU quota.
  double starvation = 1;
  double cycle_marking_factor = 1;  ///< marking in a cycle of a generational collector, on the shared cost
};

}  // namespace heapcast
