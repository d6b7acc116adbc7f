#pragma once

#include <cmath>

#include "models/jvm/work.hpp"

// The true CPU time of Shenandoah's work, before noise.
namespace heapcast::shenandoah {

inline Duration marking_time(const Costs& costs, const LiveData& live) {
  return marking_work(costs, live) * costs.shenandoah.marking_factor;
}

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
