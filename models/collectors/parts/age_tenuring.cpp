#include "models/collectors/parts/age_tenuring.hpp"

#include <algorithm>

namespace heapcast {

AgeTenuring::AgeTenuring(const Jvm& jvm)
    : target_percent_(jvm.integer("TargetSurvivorRatio")),
      max_threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))),
      fixed_(jvm.enabled("NeverTenure") || jvm.enabled("AlwaysTenure")) {}

Tenuring AgeTenuring::decide(Bytes survivor_capacity, const AgeTable& ages) const {
  const Bytes desired = survivor_capacity * target_percent_ / 100;
  int threshold = 1;
  for (Bytes total; threshold <= oldest_age; ++threshold) {
    total += ages[threshold];
    if (total > desired && !fixed_) break;
  }
  return {desired, std::min(threshold, max_threshold_), max_threshold_};
}

}  // namespace heapcast
