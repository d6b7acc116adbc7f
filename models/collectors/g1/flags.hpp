#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::g1 {

CollectorFlags collector_flags();
/// Of given flags that have no effect, or take away another's.
void warn_of_conflicts(FlagSet& flags);

}  // namespace heapcast::g1
