#pragma once

#include "models/scenario.hpp"

// Changes of one aspect of a scenario by a factor, for refining a fit and for drawing from it.
namespace heapcast {

/// Everything that a young pause or a Full GC does.
void scale_pause_costs(Costs& costs, double factor);
void scale_marking_costs(Costs& costs, double factor);

/// The same allocation in `factor` times as long.
void scale_time(StatisticalSpec& workload, double factor);
/// How much caches and queues keep, and the share of immortal data that truly is.
void scale_live_set(StatisticalSpec& workload, double factor);
/// The share of everything that dies by age.
void scale_survival(StatisticalSpec& workload, double factor);
/// Longer lives of smaller shares, with as much alive at any time.
void stretch_lifetimes(StatisticalSpec& workload, double factor);

}  // namespace heapcast
