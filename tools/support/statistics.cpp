#include "tools/support/statistics.hpp"

#include <algorithm>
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

}  // namespace heapcast
