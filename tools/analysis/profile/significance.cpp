#include "tools/analysis/profile/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace heapcast {
namespace {

/// Above this many samples the normal curve stands in for the exact sums.
constexpr double most_samples_summed = 300;

double normal_tails(double difference, double variance) {
  return std::erfc(std::max(0.0, std::abs(difference) - 0.5) / std::sqrt(2 * variance));
}

/// Twice the smaller tail at `seen`, for a count whose chances start at `first` and go on by `ratio(k)`.
template <class Ratio>
double summed_tails(double seen, double first, Ratio ratio) {
  double below = 0;
  double at = first;
  for (int k = 0; k < seen && at > 0; ++k) {
    below += at;
    at *= ratio(k);
  }
  return std::clamp(2 * std::min(below + at, 1 - below), 0.0, 1.0);
}

}  // namespace

double chance_of_difference(Observed a, Observed b) {
  // From here on, b is the side that was sampled more sparsely.
  if (a.per_sample > b.per_sample) std::swap(a, b);
  if (b.per_sample == 0) return a.amount == b.amount ? 1 : 0;
  const double seen = std::round(b.amount / b.per_sample);
  if (a.per_sample == 0) {
    const double mean = a.amount / b.per_sample;
    if (mean > most_samples_summed) return normal_tails(seen - mean, mean);
    return summed_tails(seen, std::exp(-mean), [&](int k) { return mean / (k + 1); });
  }
  // Given the number of samples on both sides, b's part of them is binomial.
  const double all = seen + std::round(a.amount / a.per_sample);
  const double share = a.per_sample / (a.per_sample + b.per_sample);
  if (all * share > most_samples_summed) return normal_tails(seen - all * share, all * share * (1 - share));
  return summed_tails(seen, std::pow(1 - share, all),
                      [&](int k) { return (all - k) / (k + 1) * share / (1 - share); });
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
