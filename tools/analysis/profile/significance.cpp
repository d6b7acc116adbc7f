#include "tools/analysis/profile/significance.hpp"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/poisson.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace heapcast {
namespace {

namespace policies = boost::math::policies;

/// The width of a long double depends on the processor, and the result must not. A factorial that
/// overflows, far out in a tail, rightly gives a chance of 0.
using TailPolicy =
    policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>;
using Binomial = boost::math::binomial_distribution<double, TailPolicy>;
using Poisson = boost::math::poisson_distribution<double, TailPolicy>;

/// Where more samples are expected, the normal curve stands in for the exact tails.
constexpr double most_samples_tested_exactly = 300;

double normal_tails(double difference, double variance) {
  return std::erfc(std::max(0.0, std::abs(difference) - 0.5) / std::sqrt(2 * variance));
}

/// Twice the smaller tail at `seen`.
template <class Distribution>
double both_tails(const Distribution& count, double seen) {
  const double expected = boost::math::mean(count);
  if (expected > most_samples_tested_exactly)
    return normal_tails(seen - expected, boost::math::variance(count));
  const double at_most = boost::math::cdf(count, seen);
  const double at_least = seen > 0 ? boost::math::cdf(boost::math::complement(count, seen - 1)) : 1;
  return std::min(1.0, 2 * std::min(at_most, at_least));
}

double samples_in(Observed side) {
  return std::max(0.0, std::round(side.amount / side.per_sample));
}

}  // namespace

double chance_of_difference(Observed a, Observed b) {
  // From here on, b is the side that was sampled more sparsely.
  if (a.per_sample > b.per_sample) std::swap(a, b);
  if (b.per_sample == 0) return a.amount == b.amount ? 1 : 0;
  const double seen = samples_in(b);
  if (a.per_sample == 0) {
    if (a.amount <= 0) return seen == 0 ? 1 : 0;
    return both_tails(Poisson(a.amount / b.per_sample), seen);
  }
  // Given the number of samples on both sides, b's part of them is binomial.
  return both_tails(Binomial(seen + samples_in(a), a.per_sample / (a.per_sample + b.per_sample)), seen);
}

std::vector<bool> holm_rejections(const std::vector<double>& chances, double risk) {
  std::vector<std::size_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return chances[a] < chances[b]; });
  std::vector<bool> rejected(chances.size());
  auto left = static_cast<double>(chances.size());
  for (const std::size_t test : order) {
    if (chances[test] > risk / left) break;
    rejected[test] = true;
    left -= 1;
  }
  return rejected;
}

}  // namespace heapcast
