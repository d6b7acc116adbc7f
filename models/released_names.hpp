#pragma once

#include <cstdint>

#include "sim/core/units.hpp"

// Kept for programs that were written against an earlier release. Nothing here uses it.
namespace heapcast {

/// How the JDKs differ in the way they start.
struct StartupRules {
  int jdk = 0;
  Bytes g1_largest_region;
  Bytes g1_assumed_alignment;  ///< taken off the reach of compressed references, before the region size is
                               ///< known
  int g1_least_confidence = 0;
  std::int64_t g1_least_eager_reclaim_threshold = 0;
  bool g1_bounds_concurrent_workers = false;  ///< by the parallel ones
  bool shenandoah_dynamic_workers = false;
  bool shenandoah_has_iu_mode = false;
  bool shenandoah_bounds_control_interval = false;
};
const StartupRules& startup_rules(int jdk);

}  // namespace heapcast
