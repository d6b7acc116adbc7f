#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::zgc {

CollectorFlags collector_flags();
void apply_ergonomics(FlagSet& flags, int cpus, Bytes memory);
void warn_of_conflicts(FlagSet& flags);

}  // namespace heapcast::zgc
