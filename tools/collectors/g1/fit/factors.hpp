#pragma once

#include <vector>

#include "tools/collectors/parts/fit/least_squares.hpp"

namespace heapcast::fit {

/// The factors on the terms, which were reckoned with default costs. Where terms go together, they keep their
/// proportions.
std::vector<double> fit_factors(std::vector<Equation> equations, const std::vector<double>& prior_errors);

/// The sigma of a normal distribution with the same median deviation.
double robust_sigma(std::vector<double> values);

}  // namespace heapcast::fit
