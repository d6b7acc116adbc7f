#include "models/collectors/zgc/selection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace heapcast::zgc {

std::size_t pages_to_relocate(std::span<const double> live_shares, double limit) {
  constexpr double sure_fill = 7.0 / 8;  // the largest object may not fit into the rest
  std::size_t chosen = 0;
  double chosen_targets = 0;
  double live = 0;
  for (std::size_t count = 1; count <= live_shares.size() && 1 - live_shares[count - 1] > limit; ++count) {
    live += live_shares[count - 1];
    const double targets = std::ceil(live / sure_fill);
    if (1 - (targets - chosen_targets) / static_cast<double>(count - chosen) <= limit) continue;
    chosen = count;
    chosen_targets = targets;
  }
  return chosen;
}

int tenuring_threshold(const AgeCensus& census, Bytes soft_capacity, int most) {
  const AgeTable& live = census.live;
  const Bytes total = std::accumulate(live.begin(), live.end(), Bytes());
  if (!total.positive()) return 0;
  double survival = 0;
  int pairs = 0;
  int oldest = 0;
  for (int age = 1; age <= oldest_age; ++age) {
    if (live[age].positive()) oldest = age;
    if (!live[age].positive() || !live[age - 1].positive()) continue;
    survival += live[age] / live[age - 1];
    ++pairs;
  }
  const double pressure = std::min(1.0, census.allocated_while_marking / (census.last_garbage + Bytes(1)));
  const double base = std::max(2.0, 16 * pressure);
  const double ages =
      std::log(std::max(1.0, soft_capacity / total)) / std::log(base) / (pairs > 0 ? survival / pairs : 1);
  return static_cast<int>(
      std::min<double>({std::max(1.0, std::round(ages)), oldest + 1.0, static_cast<double>(most)}));
}

}  // namespace heapcast::zgc
