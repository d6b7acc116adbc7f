#pragma once

#include <vector>

#include "models/jvm/costs.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"
#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

namespace heapcast::fit {

struct CostFit {
  Costs costs;
  // By interval.
  std::vector<double> stores;       ///< of young references into old objects
  std::vector<double> copy_factor;  ///< what its survivors cost to copy, relative to those of the whole log
};

/// What young pauses show. `workers` is for those that do not say. Marking gets the default's ratio to
/// copying.
CostFit fit_young_costs(const History& history, const SurvivalFit& survival, int cpus, int workers);
/// The costs per region as they usually are, for a log that does not show them.
void assume_usual_region_costs(Costs& costs);

/// The size of object whose copying costs `factor` times that of the reference size.
Bytes object_size_for(const Costs& costs, double factor);

/// From the time that the JVM took to pre-touch its heap, if it did.
void fit_first_touch(const GcLog& log, const Jvm& jvm, int cpus, Costs& costs);

}  // namespace heapcast::fit
