#pragma once

#include "models/jvm/flag_set.hpp"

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

/// Settles `UseG1GC` and `UseShenandoahGC`.
CollectorKind choose_collector(FlagSet& flags, int cpus, Bytes memory);

/// Each turns the given flags and defaults into that collector's effective settings.
void apply_g1_ergonomics(FlagSet& flags, int cpus, Bytes memory);
void apply_shenandoah_ergonomics(FlagSet& flags, int cpus, Bytes memory);

/// The steps that both share. The first picks heap sizes and the reference width; a collector then derives
/// its region size from them; the second checks the sizes and rounds them up to `alignment`.
void choose_heap_sizes(FlagSet& flags, Bytes memory, Bytes assumed_alignment);
void align_heap_sizes(FlagSet& flags, Bytes region, Bytes alignment);
void check_tlab_sizes(FlagSet& flags, Bytes largest);

/// Checks and settles what does not depend on the collector: object layout, metaspace, class unloading.
void apply_runtime_ergonomics(FlagSet& flags);

}  // namespace heapcast
