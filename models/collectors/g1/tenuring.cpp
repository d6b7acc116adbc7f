#include "models/collectors/g1/tenuring.hpp"

#include <algorithm>

namespace heapcast::g1 {

HotSpotTenuring::HotSpotTenuring(const Jvm& jvm)
    : region_size_(jvm.size("G1HeapRegionSize")),
      survivor_ratio_(jvm.integer("SurvivorRatio")),
      target_percent_(jvm.integer("TargetSurvivorRatio")),
      max_threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))),
      fixed_(jvm.enabled("NeverTenure") || jvm.enabled("AlwaysTenure")) {}

SurvivorPlan HotSpotTenuring::decide(const TenuringInputs& inputs) {
  const int regions = static_cast<int>(1 + (inputs.young_target - 1) / survivor_ratio_);
  const Bytes desired = region_size_ * regions * target_percent_ / 100;
  int threshold = 1;
  for (Bytes total; threshold <= oldest_age; ++threshold) {
    total += inputs.ages[threshold];
    if (total > desired && !fixed_) break;
  }
  return {regions, {desired, std::min(threshold, max_threshold_), max_threshold_}};
}

}  // namespace heapcast::g1
