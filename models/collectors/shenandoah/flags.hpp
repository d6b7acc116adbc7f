#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::shenandoah {

CollectorFlags collector_flags();
/// Of given flags that have no effect, or take away another's.
void warn_of_conflicts(FlagSet& flags);

}  // namespace heapcast::shenandoah
