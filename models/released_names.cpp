#include "models/released_names.hpp"

#include <algorithm>
#include <array>

#include "models/collectors/g1/jdk_traits.hpp"
#include "models/collectors/shenandoah/jdk_traits.hpp"

namespace heapcast {

const StartupRules& startup_rules(int jdk) {
  const auto rules_of = [](int release) {
    const JdkTraits& g1 = traits_of(release);
    const ShenandoahTraits shenandoah = shenandoah_traits(release);
    return StartupRules{release,
                        g1.largest_region,
                        g1.assumed_alignment,
                        g1.least_confidence,
                        g1.least_eager_reclaim_threshold,
                        g1.bounds_concurrent_workers,
                        shenandoah.dynamic_workers,
                        shenandoah.has_iu_mode,
                        shenandoah.bounds_control_interval};
  };
  static const std::array rules{rules_of(17), rules_of(21), rules_of(25)};
  return *std::find_if(rules.begin(), rules.end() - 1, [&](const auto& row) { return row.jdk == jdk; });
}

}  // namespace heapcast
