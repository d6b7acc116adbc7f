#pragma once

#include <vector>

#include "tools/collectors/parts/fit/least_squares.hpp"

namespace heapcast::fit {

/// The factors on the terms, which were reckoned with default costs. Where terms go together, they keep their
/// proportions.
std::vector<double> fit_factors(std::vector<Equation> equations, const std::vector<double>& prior_errors);

/// The log-normal sigma of what is observed about what these factors give, by the median deviation.
double scatter_about(const std::vector<Equation>& equations, const std::vector<double>& factors);

}  // namespace heapcast::fit
