#pragma once

#include <vector>

#include "models/jvm/costs.hpp"
#include "tools/collectors/g1/fit/failed_pauses.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"

namespace heapcast::fit {

struct CostFit {
  Costs costs;
  // By interval.
  std::vector<double> stores;       ///< of young references into old objects
  std::vector<double> copy_factor;  ///< what its survivors cost to copy, relative to those of the whole log
};

/// `workers` is for pauses that do not say. Marking gets the default's ratio to copying.
CostFit fit_costs(const GcLog& log, const History& history, const SurvivalFit& survival, int cpus,
                  int workers);

/// The size of object whose copying costs `factor` times that of the reference size.
Bytes object_size_for(const Costs& costs, double factor);

}  // namespace heapcast::fit
