#pragma once

#include "models/scenario.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::zgc {

/// From the lengths of the phases. The workers are taken to have had their CPUs.
void fit_costs(const GcLog& log, Scenario& scenario);

}  // namespace heapcast::zgc
