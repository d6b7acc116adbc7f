#pragma once

#include <optional>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/fit/observations.hpp"

namespace heapcast::fit {

/// The logarithm of each simulated figure over the real one, in the order of `real.figures`. Empty where the
/// simulation does not show the figure.
using Misses = std::vector<std::optional<double>>;
Misses misses_of(const Observations& real, const Observations& simulated);

/// What a miss of so many errors costs. It hardly grows for outliers, and `miss_weight` is its slope
/// over that of a square.
double miss_cost(double errors);
double miss_weight(double errors);
/// What it costs that a simulation runs out of memory where the real run did not.
constexpr double cost_of_running_out = 100;

Bytes allocation_of(const StatisticalSpec& program);
/// The program up to the first phase that ends after so much allocation.
Scenario beginning_of(const Scenario& scenario, Bytes volume);
/// The allocation that a run simulates in about as long as it takes to fill this many regions.
Bytes volume_of_regions(const Scenario& scenario, double regions);

/// Simulates the program's beginning, and observes it as a log would be.
Observations observe_run(const Scenario& scenario, Bytes volume);
/// For a run with so few collections, how many seeds it takes for chance to even out.
int seeds_for(const Observations& real);

/// The one objective of all fitting: how far the scenario's runs lie from the log. It judges a long log by
/// its beginning, so that trying many choices stays quick.
double misfit(const Scenario& scenario, const GcLog& log);

}  // namespace heapcast::fit
