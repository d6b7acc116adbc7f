#pragma once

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

inline Duration updating_time(const Costs& costs, const LiveData& visited) {
  return marking_time(costs, visited) * costs.shenandoah.update_factor;
}

inline Duration unloading_time(const Costs& costs, Bytes metaspace) {
  return costs.shenandoah.unloading_per_mib * to_mib(metaspace);
}

inline Duration pause_time(const Costs& costs, int regions, double passes) {
  return costs.shenandoah.pause + costs.shenandoah.per_thousand_regions * (regions * passes / 1000);
}

}  // namespace heapcast::shenandoah
