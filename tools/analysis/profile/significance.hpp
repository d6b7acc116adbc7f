#pragma once

#include <vector>

namespace heapcast {

/// An amount as a sampler saw it.
struct Observed {
  double amount = 0;
  double per_sample = 0;  ///< what one independent sample adds; 0 if the amount is exact
};

/// The two-sided chance of so large a difference if the true amounts are equal. Exact for few samples.
double chance_of_difference(Observed a, Observed b);

/// Holm's procedure: which chances are small enough that the risk of any false finding stays within `risk`.
std::vector<bool> holm_rejections(const std::vector<double>& chances, double risk);

}  // namespace heapcast
