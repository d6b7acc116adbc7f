#include "tools/collectors/parts/fit/inversion/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace heapcast::fit {
namespace {

// Guesses at what no collector would notice.
constexpr double metaspace_tolerance_mib = 0.3;
constexpr double level_tolerance = 0.05;
constexpr double copy_factor_tolerance = 0.3;

double weight_of(const Stretch& stretch) {
  return stretch.allocated + stretch.born[large] + 1e-6;
}

/// How far joining would move something across the border between the two, in tolerances.
double unlikeness(const Stretch& a, const Stretch& b, const Tolerance& tolerance) {
  const double first_share = weight_of(a) / (weight_of(a) + weight_of(b));
  const auto moved = [&](double in_a, double in_b) { return std::abs(in_a - (in_a + in_b) * first_share); };
  double worst =
      std::max({moved(a.seconds, b.seconds) / tolerance.seconds, moved(a.stores, b.stores) / tolerance.stores,
                moved(to_mib(a.metaspace_loaded), to_mib(b.metaspace_loaded)) / metaspace_tolerance_mib});
  if (a.copy_weight > 0 && b.copy_weight > 0) {
    const double ratio = (a.weighted_copy_factor / a.copy_weight) / (b.weighted_copy_factor / b.copy_weight);
    worst = std::max(worst, std::abs(std::log(ratio)) / copy_factor_tolerance);
  }
  for (std::size_t group = 0; group < group_count; ++group) {
    worst = std::max(worst, moved(a.born[group], b.born[group]) / tolerance.born[group]);
    // Within one phase a pool fills up to its capacity, or shrinks to it evenly.
    const double start = a.held_before[group];
    const double joined = b.held[group] >= start ? std::min(start + a.born[group], b.held[group])
                                                 : start + (b.held[group] - start) * first_share;
    worst = std::max(
        worst, std::abs(joined - a.held[group]) / (tolerance.born[group] + level_tolerance * a.held[group]));
  }
  return worst;
}

void absorb(Stretch& a, const Stretch& b) {
  a.seconds += b.seconds;
  a.allocated += b.allocated;
  std::ranges::transform(a.born, b.born, a.born.begin(), std::plus());
  a.held = b.held;
  a.stores += b.stores;
  a.copy_weight += b.copy_weight;
  a.weighted_copy_factor += b.weighted_copy_factor;
  a.metaspace_loaded += b.metaspace_loaded;
  a.metaspace_unloaded += b.metaspace_unloaded;
  a.then_collect = b.then_collect;
}

}  // namespace

std::vector<Stretch> join_stretches(std::vector<Stretch> stretches, const Tolerance& tolerance,
                                    std::size_t most) {
  const std::size_t end = stretches.size();
  std::vector<std::size_t> next(end);
  std::vector<std::size_t> previous(end);
  std::vector<int> version(end);  // tells a stale offer from the latest
  using Offer = std::tuple<double, std::size_t, int>;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  const auto offer = [&](std::size_t i) {
    ++version[i];
    if (next[i] == end || !stretches[i].then_collect.empty()) return;
    offers.emplace(unlikeness(stretches[i], stretches[next[i]], tolerance), i, version[i]);
  };
  for (std::size_t i = 0; i < end; ++i) {
    next[i] = i + 1;
    previous[i] = i - 1;
    offer(i);
  }
  for (std::size_t left = end; !offers.empty();) {
    const auto [cost, i, seen] = offers.top();
    offers.pop();
    if (seen != version[i]) continue;
    if (cost > 1 && left <= most) break;
    absorb(stretches[i], stretches[next[i]]);
    ++version[next[i]];
    next[i] = next[next[i]];
    if (next[i] < end) previous[next[i]] = i;
    --left;
    offer(i);
    if (i > 0) offer(previous[i]);
  }
  std::vector<Stretch> joined;
  for (std::size_t i = 0; i < end; i = next[i]) joined.push_back(std::move(stretches[i]));
  return joined;
}

}  // namespace heapcast::fit
