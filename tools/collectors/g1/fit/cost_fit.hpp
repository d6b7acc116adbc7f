#pragma once

#include <vector>

#include "models/jvm/costs.hpp"
#include "tools/collectors/g1/fit/failed_pauses.hpp"
#include "tools/collectors/parts/fit/inversion/young_costs.hpp"

namespace heapcast::fit {

/// `workers` is for pauses that do not say. Marking gets the default's ratio to copying.
CostFit fit_costs(const GcLog& log, const History& history, const SurvivalFit& survival, int cpus,
                  int workers);

}  // namespace heapcast::fit
