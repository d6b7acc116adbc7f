#include "tools/collectors/parts/fit/logged_stretches.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/collectors/parts/fit/scaling.hpp"

namespace heapcast::fit {
namespace {

constexpr double most_surviving_share = 0.9;
constexpr double dense_live_share = 0.8;  // too much for a collection set to take by default
// Dead regions get a phase in which nothing survives, if they hold a share of the allocation in this range.
constexpr double least_barren_share = 0.1;
constexpr double most_barren_share = 0.95;

/// The bytes of one stretch that go to each population.
struct StretchSurvivors {
  Bytes lasting;
  Bytes retained;
  Bytes passing;
  Bytes retained_capacity;

  Bytes total() const { return lasting + retained + passing; }
};

void add_stretch(StatisticalSpec& spec, const LoggedStretch& stretch, const StretchSurvivors& survivors) {
  const Duration time = std::max(stretch.time, microseconds(100));
  const Bytes allocated = std::max({stretch.allocated, survivors.lasting + survivors.retained, kib(1)});
  const Bytes fertile = std::max(allocated - stretch.barren, survivors.total() / most_surviving_share);
  double barren_share = std::min(1 - fertile / allocated, most_barren_share);
  if (barren_share < least_barren_share) barren_share = 0;
  const ByteRate rate{std::min((allocated / time).per_second, gib(1000).real())};
  if (barren_share > 0) {
    spec.phases.push_back({.duration = time * barren_share, .allocation_rate = rate});
    if (stretch.live.after < stretch.live.before) {
      const Bytes dying_later = (stretch.live.before - stretch.live.after) * (1 - barren_share);
      spec.phases.back().capacities = {{"retained", survivors.retained_capacity + dying_later}};
    }
  }

  WorkloadPhase phase{.duration = time * (1 - barren_share),
                      .allocation_rate = rate,
                      .capacities = {{"retained", survivors.retained_capacity}},
                      .metaspace_loaded = stretch.metaspace_loaded,
                      .metaspace_unloaded = stretch.metaspace_unloaded,
                      .then_collect = stretch.then_collect};
  double share_left = 0.99;
  for (const auto& [name, bytes] :
       {std::pair("lasting", survivors.lasting), std::pair("retained", survivors.retained),
        std::pair("passing", survivors.passing)}) {
    const double share = std::min(share_left, bytes / allocated / (1 - barren_share));
    if (share > 0) phase.shares[name] = share;
    share_left -= share;
  }
  spec.phases.push_back(std::move(phase));
}

/// Where the live set grew by far more than the copied regions explain, the rest lies in dense regions of its
/// own.
std::vector<LoggedStretch> with_dense_growth_apart(std::span<const LoggedStretch> stretches) {
  std::vector<LoggedStretch> parts;
  for (const LoggedStretch& stretch : stretches) {
    const Bytes unexplained = stretch.live.after - stretch.live.before - stretch.surviving;
    const double dense_share = unexplained / dense_live_share / (stretch.allocated + Bytes(1));
    parts.push_back(stretch);
    if (unexplained < stretch.surviving || dense_share < least_barren_share ||
        dense_share > most_barren_share)
      continue;
    LoggedStretch& sparse = parts.back();
    sparse.time = stretch.time * (1 - dense_share);
    sparse.allocated = stretch.allocated * (1 - dense_share);
    sparse.live.after -= unexplained;
    const LoggedStretch dense{.time = stretch.time - sparse.time,
                              .allocated = stretch.allocated - sparse.allocated,
                              .live = {sparse.live.after, stretch.live.after},
                              .then_collect = std::exchange(sparse.then_collect, {})};
    parts.push_back(dense);
  }
  return parts;
}

}  // namespace

StatisticalSpec workload_of(std::span<const LoggedStretch> logged, const DeathPattern& pattern,
                            Bytes short_life) {
  const std::vector<LoggedStretch> stretches = with_dense_growth_apart(logged);
  // What lasts at the end of each stretch.
  std::vector<Bytes> lasting_at_end(stretches.size());
  Bytes least_live = Bytes::unlimited();
  for (std::size_t i = stretches.size(); i-- > 0;) {
    least_live = std::min(least_live, stretches[i].live.after);
    lasting_at_end[i] = least_live * pattern.lasting_share;
  }
  Bytes lasted = std::min(stretches.front().live.before, least_live) * pattern.lasting_share;
  Bytes retained = stretches.front().live.before - lasted;
  StatisticalSpec spec;
  spec.populations = {{.name = "lasting", .lifetime = Lifetime::immortal, .initial = lasted},
                      {.name = "retained", .lifetime = pattern.order, .initial = retained},
                      {.name = "passing", .mean = short_life}};

  double passing = 0;  // alive
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const LoggedStretch& stretch = stretches[i];
    const Bytes growth = std::max(stretch.live.after - stretch.live.before, Bytes());
    const Bytes replaced = std::max(stretch.surviving * pattern.survival - growth, Bytes());
    const double lives = std::max(stretch.allocated / short_life, 1e-6);
    const double outliving = -std::expm1(-lives) / lives;  // of what is born evenly over the stretch
    const Bytes room = stretch.live.after - lasting_at_end[i];
    StretchSurvivors survivors{.lasting = lasting_at_end[i] - lasted};
    survivors.passing = std::min(replaced * (1 - pattern.turnover), room / 2) / std::max(outliving, 0.5);
    passing = passing * std::exp(-lives) + survivors.passing.real() * outliving;
    survivors.retained_capacity = std::max(room - Bytes::rounded(passing), Bytes());
    survivors.retained =
        std::max(survivors.retained_capacity - retained, Bytes()) + replaced * pattern.turnover;
    add_stretch(spec, stretch, survivors);
    lasted = lasting_at_end[i];
    retained = survivors.retained_capacity;
  }
  return spec;
}

Bytes clump_in(std::span<const LoggedStretch> stretches) {
  Bytes barren;
  Bytes allocated(1);
  for (const LoggedStretch& stretch : stretches) {
    barren += stretch.barren;
    allocated += stretch.allocated;
  }
  return std::max(usual_clump * (barren / allocated), kib(1));
}

DeathPattern best_pattern(const std::function<double(const DeathPattern&)>& error_with) {
  constexpr double good_enough_error = 5;  // about that of a perfect fit
  DeathPattern best;
  double least_error = error_with(best);
  const auto try_each = [&](auto member, auto values) {
    for (const auto value : values) {
      DeathPattern pattern = best;
      if (std::exchange(pattern.*member, value) == value) continue;
      const double error = error_with(pattern);
      if (error < least_error) std::tie(best, least_error) = std::pair(pattern, error);
    }
  };
  for (int round = 0; round < 2 && least_error > good_enough_error; ++round) {
    try_each(&DeathPattern::lasting_share, std::array{0.0, 0.5, 0.9});
    try_each(&DeathPattern::order, std::array{Lifetime::cache, Lifetime::queue});
    try_each(&DeathPattern::turnover, std::array{0.0, 0.5, 1.0});
    try_each(&DeathPattern::survival, std::array{0.5, 0.7, 1.0, 1.4, 2.5});
  }
  return best;
}

}  // namespace heapcast::fit
