#include "models/collectors/g1/tenuring.hpp"

namespace heapcast::g1 {

HotSpotTenuring::HotSpotTenuring(const Jvm& jvm)
    : region_size_(jvm.size("G1HeapRegionSize")),
      survivor_ratio_(jvm.integer("SurvivorRatio")),
      by_age_(jvm) {}

SurvivorPlan HotSpotTenuring::decide(const TenuringInputs& inputs) {
  const int regions = static_cast<int>(1 + (inputs.young_target - 1) / survivor_ratio_);
  return {regions, by_age_.decide(region_size_ * regions, inputs.ages)};
}

}  // namespace heapcast::g1
