#include "tools/collectors/parts/fit/inversion/factors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/support/statistics.hpp"

namespace heapcast::fit {

namespace {

constexpr double pause_error = 0.25;  // how far one pause strays from the fit (a guess)

// Pauses err together, so more than this many do not make a fit surer.
constexpr double independent_pauses = 30;

}  // namespace

std::vector<double> fit_factors(std::vector<Equation> equations, const std::vector<double>& prior_errors) {
  std::vector<double> ratios;
  for (Equation& equation : equations) {
    double expected = 0;
    for (const double term : equation.terms) expected += term;
    ratios.push_back(equation.observed / (expected + 1e-9));
    equation.error = pause_error * std::max(equation.observed, 0.05) *
                     std::sqrt(std::max(1.0, static_cast<double>(equations.size()) / independent_pauses));
  }
  const double overall = std::max(median(ratios), 0.01);
  const std::size_t count = prior_errors.size();
  for (std::size_t k = 0; k < count; ++k) {
    equations.push_back({std::vector<double>(count), overall, overall * prior_errors[k], false});
    equations.back().terms[k] = 1;
  }
  std::vector<double> factors = solve_non_negative(equations);
  for (double& factor : factors) factor = std::max(factor, overall / 20);
  return factors;
}

double scatter_about(const std::vector<Equation>& equations, const std::vector<double>& factors) {
  constexpr double deviation_to_sigma = 1.48;
  std::vector<double> values;
  values.reserve(equations.size());
  for (const Equation& equation : equations) {
    const double expected = std::inner_product(factors.begin(), factors.end(), equation.terms.begin(), 0.01);
    values.push_back(std::log((equation.observed + 0.01) / expected));
  }
  const double middle = median(values);
  for (double& value : values) value = std::abs(value - middle);
  return deviation_to_sigma * median(values);
}

}  // namespace heapcast::fit
