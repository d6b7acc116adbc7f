#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::parallel {

CollectorFlags collector_flags();
void expand_aggressive_heap(FlagSet& flags, Bytes memory);
void apply_ergonomics(FlagSet& flags, int cpus, Bytes memory);
void warn_of_conflicts(FlagSet& flags);

}  // namespace heapcast::parallel
