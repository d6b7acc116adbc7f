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

/// What passes through the caches and queues of small objects, which keep as much as before.
void scale_turnover(StatisticalSpec& workload, double factor);
void scale_stores(StatisticalSpec& workload, double factor);
void scale_rare_objects(StatisticalSpec& workload, double factor);
void stretch_lives_of_rare_objects(StatisticalSpec& workload, double factor);
/// Of the first population that dies by age, which a first guess makes the shortest-lived.
void stretch_shortest_lifetime(StatisticalSpec& workload, double factor);
/// What a program keeps, it builds in one go. This is a guess, which the fit's parameter `clumps` moves.
constexpr Bytes usual_clump = kib(64);
void scale_clumps(StatisticalSpec& workload, double factor);

/// What caches and queues hold beyond what is left when the program next asks for a collection.
void scale_iteration_data(StatisticalSpec& workload, double factor);

/// The share of their regions that arrays fill, whose sizes begin at half a region.
double fill_of_regions(double smallest, double largest);
/// Moves the largest size of arrays whose sizes are mixed. They go on taking as many of the logged regions.
void scale_large_sizes(StatisticalSpec& workload, double factor);

/// How many times longer short tasks take than on the machine of the default costs.
double slowness_of(const Costs& costs);

}  // namespace heapcast
