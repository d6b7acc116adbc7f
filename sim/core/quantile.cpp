#include "sim/core/quantile.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {

double select_quantile(std::span<double> values, double share) {
  if (values.empty()) return 0;
  const auto count = std::ssize(values);
  const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(count)));
  const auto chosen = values.begin() + std::clamp<std::ptrdiff_t>(rank - 1, 0, count - 1);
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

double weighted_quantile(std::vector<WeightedValue> values, double share) {
  constexpr double rounding = 1e-9;  // or else it would decide where the weight splits evenly
  if (values.empty()) return 0;
  std::ranges::sort(values, {}, &WeightedValue::value);
  double left = 0;
  for (const WeightedValue& each : values) left += each.weight * share;
  for (const WeightedValue& each : values) {
    left -= each.weight;
    if (left <= rounding) return each.value;
  }
  return values.back().value;
}

}  // namespace heapcast
