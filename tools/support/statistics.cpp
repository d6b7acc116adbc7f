#include "tools/support/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace heapcast {

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto count = std::ssize(values);
  const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(count)));
  const auto chosen = values.begin() + std::clamp<std::ptrdiff_t>(rank - 1, 0, count - 1);
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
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

}  // namespace heapcast
