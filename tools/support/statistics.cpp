#include "tools/support/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/core/quantile.hpp"

namespace heapcast {

double quantile(std::vector<double> values, double share) {
  return select_quantile(values, share);
}

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double mean(const std::vector<double>& values) {
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double margin_of_mean(const std::vector<double>& values, double confidence) {
  const double middle = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - middle) * (value - middle);
  const auto count = static_cast<double>(values.size());
  // The width of a long double depends on the processor, and the result must not.
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> t(count - 1);
  return boost::math::quantile(t, (1 + confidence) / 2) * std::sqrt(squares / (count - 1) / count);
}

std::array<double, 2> range_for_next(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  // A further value is as likely to fall into any of the gaps between these, and beyond either end.
  const double gaps_outside = (1 - shown_confidence) / 2 * static_cast<double>(values.size() + 1);
  const auto rank = static_cast<std::size_t>(std::max(1L, std::lround(gaps_outside)));
  return {values[rank - 1], values[values.size() - rank]};
}

}  // namespace heapcast
