#pragma once

#include <cmath>

#include "models/jvm/work.hpp"

// The true CPU time of Shenandoah's work, before noise.
namespace heapcast::shenandoah {

inline Duration marking_time(const Costs& costs, const LiveData& live) {
  return marking_work(costs, live) * costs.shenandoah.marking_factor;
}

inline Duration old_marking_time(const Costs& costs, const LiveData& live) {
  return marking_time(costs, live) * costs.shenandoah.old_marking_factor;
}

/// One pass over the remembered set. All cards of promoted objects start out dirty.
inline Duration remembered_time(const Costs& costs, double cards, const LiveData& promoted) {
  constexpr double share_of_marking = 0.4;  // the middle of three recorded programs
  return (costs.scan_per_thousand_cards * (cards / 1000) + marking_time(costs, promoted) * share_of_marking) *
         costs.shenandoah.remembered_factor;
}

// A worker counts a region's live words in 16 bits, and tells the pacer only when they overflow or marking
// ends. With regions no larger than this, marking therefore earns the program nothing while it lasts.
constexpr Bytes liveness_cache_size = kib(512);

/// A copy is not scanned: its references are left to the update.
inline Duration evacuation_time(const Costs& costs, LiveData live) {
  live.reference_arrays = {};
  return copying_work(costs, live) * costs.shenandoah.evacuation_factor;
}

/// Updating is quicker in objects allocated during marking, which lie side by side, and slower where a
/// reference leads to a copy. The weights are fitted to the recorded runs.
inline Bytes update_volume(Bytes live, Bytes fresh, Bytes copied) {
  return live + fresh / 2 + copied * 2;
}

inline Duration updating_time(const Costs& costs, const LiveData& visited) {
  return marking_time(costs, visited) * costs.shenandoah.update_factor;
}

inline Duration unloading_time(const Costs& costs, Bytes metaspace) {
  return costs.shenandoah.class_unloading * std::sqrt(to_mib(metaspace));
}

/// On a concurrent phase's work: the other workers spin while one walks what cannot be shared.
inline double spinning_factor(const Costs& costs, int workers) {
  return 1 + costs.serial_share * (workers - 1);
}

// The passes that pauses make over the regions, from the medians of the recorded runs.
constexpr double light_pause_passes = 0.15;
constexpr double final_mark_passes = 1.5;
constexpr double passes_per_cycle = final_mark_passes + 2 * light_pause_passes;
constexpr int pauses_per_cycle = 4;

inline Duration pause_time(const Costs& costs, int regions, double passes) {
  return costs.shenandoah.pause + costs.shenandoah.per_thousand_regions * (regions * passes / 1000);
}

}  // namespace heapcast::shenandoah
