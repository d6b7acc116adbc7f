#pragma once

#include <vector>

namespace heapcast::fit {

/// `observed` should equal the weighted sum of `terms`, give or take `error`.
struct Equation {
  std::vector<double> terms;
  double observed = 0;
  double error = 1;
  bool may_be_outlier = true;
};

/// Least squares with weights that cannot be negative, in which outliers count for little.
/// All equations have the same number of terms, and there is at least one equation.
std::vector<double> solve_non_negative(const std::vector<Equation>& equations);

}  // namespace heapcast::fit
