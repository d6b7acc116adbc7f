#pragma once

#include "models/jvm/flag_set.hpp"

namespace heapcast {

/// Settles the flags that select a collector.
CollectorKind choose_collector(FlagSet& flags, int cpus, Bytes memory);

/// The steps that collectors share. The first picks heap sizes and the reference width; a collector then
/// derives its region size from them; the second checks the sizes and rounds them up to `alignment`.
void choose_heap_sizes(FlagSet& flags, Bytes memory, Bytes assumed_alignment);
void align_heap_sizes(FlagSet& flags, Bytes region, Bytes alignment);
void check_tlab_sizes(FlagSet& flags, Bytes largest);
std::int64_t usual_pause_workers(std::int64_t cpus);

/// Checks and settles what does not depend on the collector: object layout, metaspace, class unloading.
void apply_runtime_ergonomics(FlagSet& flags);

}  // namespace heapcast
