#pragma once

#include <span>
#include <vector>

namespace heapcast {

/// The smallest value with at least `share` of all values at or below it; 0 if there are none.
/// Reorders `values`.
double select_quantile(std::span<double> values, double share);

struct WeightedValue {
  double value;
  double weight;
};

/// The smallest value with at least `share` of all weight at or below it; 0 if there are none.
double weighted_quantile(std::vector<WeightedValue> values, double share);

}  // namespace heapcast
