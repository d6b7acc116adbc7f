#include "sim/core/normal_cdf.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace heapcast {
namespace {

constexpr int farthest_score = 8;
constexpr int knots_per_unit = 32;

struct Knot {
  double value;
  double slope;  ///< per knot
};

using Knots = std::array<Knot, 2 * farthest_score * knots_per_unit + 2>;

Knots make_knots() {
  Knots knots{};
  for (std::size_t i = 0; i < knots.size(); ++i) {
    const double z = static_cast<double>(i) / knots_per_unit - farthest_score;
    const double density = std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
    knots[i] = {std::erfc(-z / std::numbers::sqrt2) / 2, density / knots_per_unit};
  }
  return knots;
}

}  // namespace

double normal_cdf(double z) {
  if (!(std::abs(z) < farthest_score)) return z > 0 ? 1 : 0;
  static const Knots knots = make_knots();
  const double position = (z + farthest_score) * knots_per_unit;
  const auto index = static_cast<std::size_t>(position);
  const double t = position - static_cast<double>(index);
  // Hermite's cubic through the two knots.
  const Knot& left = knots[index];
  const Knot& right = knots[index + 1];
  const double rise = right.value - left.value;
  return left.value + t * (left.slope + t * (3 * rise - 2 * left.slope - right.slope +
                                             t * (left.slope + right.slope - 2 * rise)));
}

}  // namespace heapcast
