#include "tools/collectors/parts/fit/inversion/pool_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace heapcast::fit {
namespace {

// A trend counts as half known this many times its own length beyond the last census (a guess).
constexpr double trend_reach = 4;

/// Running totals; entry i is the total before interval i.
std::vector<double> totals_of(const std::vector<double>& amounts) {
  std::vector<double> totals(amounts.size() + 1);
  std::partial_sum(amounts.begin(), amounts.end(), totals.begin() + 1);
  return totals;
}

/// The last place at which the rising `known` is `value`, read off `wanted`.
double read_across(const std::vector<double>& known, const std::vector<double>& wanted, double value) {
  const auto above = static_cast<std::size_t>(std::ranges::upper_bound(known, value) - known.begin());
  if (above == 0) return wanted.front();
  if (above == known.size()) return wanted.back();
  return std::lerp(wanted[above - 1], wanted[above],
                   (value - known[above - 1]) / (known[above] - known[above - 1]));
}

/// Works on the borders between intervals: border i + 1 is the end of interval i.
class LiveCurve {
 public:
  explicit LiveCurve(const PoolHistory& pool)
      : pool_(pool), allocated_(totals_of(pool.allocated)), inflow_(totals_of(pool.inflow)), held_(inflow_) {
    const std::vector<double> freed = totals_of(pool.freed_early);
    for (std::size_t i = 0; i < held_.size(); ++i)
      held_[i] = std::max(0.0, held_[i] + pool.initial - freed[i]);
    live_ = held_;
    trend_ = trend();
  }

  std::vector<double> through_censuses(double permanent) && {
    live_[0] = pool_.censuses.empty()
                   ? std::min(pool_.initial, std::max(permanent, pool_.initial * pool_.prior_kept_share))
                   : std::min(pool_.initial, pool_.censuses.front().live);
    std::size_t from = 0;
    for (const Census& census : pool_.censuses) {
      fill_span(from, census, permanent);
      from = census.interval + 1;
    }
    fill_by_share(from, live_.size(), kept_share(from, live_.size() - 1), permanent);
    for (std::size_t i = 1; i < live_.size(); ++i) {
      const double most = live_[i - 1] + pool_.inflow[i - 1];
      live_[i] = std::clamp(std::max(live_[i], pool_.least_live[i - 1] +
                                                   std::min(permanent, held_[i] - pool_.least_live[i - 1])),
                            0.0, most);
    }
    return std::move(live_);
  }

 private:
  /// In bytes allocated, if the `live` data at this border is the youngest.
  double age_of_oldest(std::size_t border, double live) const {
    return std::max(0.0, allocated_[border] - read_across(inflow_, allocated_, inflow_[border] - live));
  }

  void fill_by_share(std::size_t from, std::size_t end, double share, double permanent) {
    for (std::size_t i = from + 1; i < end; ++i) {
      const double certain = std::max(0.0, std::min(permanent, held_[i]) - live_[from]);
      live_[i] = live_[from] + certain + share * (held_[i] - held_[from] - certain);
    }
  }

  void fill_span(std::size_t from, const Census& census, double permanent) {
    const std::size_t to = census.interval + 1;
    if (census.asked_for) fill_by_share(from, to, kept_share(from, to), permanent);
    const double died = held_[to] - held_[from] - (census.live - live_[from]);
    const double first_age = age_of_oldest(from, live_[from] - permanent);
    const double last_age = age_of_oldest(to, census.live - permanent);
    const auto share_of = [&](const std::vector<double>& totals, std::size_t i) {
      return totals[to] > totals[from] ? (totals[i] - totals[from]) / (totals[to] - totals[from]) : 0;
    };
    for (std::size_t i = from + 1; i < to; ++i) {
      // Deaths may follow the pool's own inflow, or the program's pace.
      const double progress = (share_of(inflow_, i) + share_of(allocated_, i)) / 2;
      double live = live_[from] + held_[i] - held_[from] - died * progress;
      // A young program fills its pool before it drops anything.
      if (from == 0 && pool_.initial == 0) live = std::min(held_[i], census.live);
      if (pool_.dies_by_age && from > 0) {
        const double age = std::lerp(first_age, last_age, share_of(allocated_, i));
        const double younger = inflow_[i] - read_across(allocated_, inflow_, allocated_[i] - age);
        live = std::min(live, std::min(permanent, held_[i]) + younger);
      }
      live_[i] = census.asked_for ? std::max(live_[i], live) : live;
    }
    live_[to] = census.live;
  }

  /// What came in on the way to the censuses that were not asked for, and how much of it stayed.
  struct Trend {
    double came_in = 0;
    double stayed = 0;
  };

  /// A pool first fills, so the way up from its start or from a low point counts only if there is no other.
  Trend trend() const {
    Trend steady;
    Trend filling;
    Census last{.asked_for = true};
    double held = 0;
    for (const Census& census : pool_.censuses) {
      if (!census.asked_for) {
        Trend& trend = last.asked_for ? filling : steady;
        trend.came_in += held_[census.interval + 1] - held;
        trend.stayed += census.live - last.live;
      }
      last = census;
      held = held_[census.interval + 1];
    }
    return steady.came_in > 0 ? steady : filling;
  }

  /// The trend, giving way to the prior the further it has to reach.
  double kept_share(std::size_t from, std::size_t to) const {
    const auto [came_in, stayed] = trend_;
    if (came_in <= 0) return pool_.prior_kept_share;
    const double trust = came_in / (came_in + std::max(0.0, held_[to] - held_[from]) / trend_reach);
    return trust * std::clamp(stayed / came_in, 0.0, 1.0) + (1 - trust) * pool_.prior_kept_share;
  }

  const PoolHistory& pool_;
  std::vector<double> allocated_;
  std::vector<double> inflow_;
  std::vector<double> held_;  ///< if nothing were found dead by marking
  std::vector<double> live_;
  Trend trend_;
};

/// No more than any census found once that much had come in.
double permanent_part(const PoolHistory& pool) {
  const std::vector<double> inflow = totals_of(pool.inflow);
  double permanent = pool.permanent_at_most;
  for (const Census& census : pool.censuses) {
    const double found = std::max(0.0, census.live - pool.least_live[census.interval]);
    const double come_in = pool.initial + inflow[census.interval + 1];
    // An early census says nothing of what came in after it.
    permanent = std::min(permanent, found + std::max(0.0, pool.permanent_at_most - come_in));
  }
  return permanent;
}

}  // namespace

PoolFit fit_pool(const PoolHistory& pool) {
  const double permanent = permanent_part(pool);
  const std::vector<double> live = LiveCurve(pool).through_censuses(permanent);

  // What is permanent by some time cannot exceed what is alive at any later time.
  std::vector<double> least_later(live);
  for (std::size_t i = live.size() - 1; i-- > 0;) least_later[i] = std::min(live[i], least_later[i + 1]);
  PoolFit fit{.initial_permanent = std::min(permanent, least_later[0]), .peak_live = std::ranges::max(live)};
  fit.initial_queue = live[0] - fit.initial_permanent;
  double kept = fit.initial_permanent;
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    const double more = std::clamp(std::min(permanent, least_later[i + 1]) - kept, 0.0, pool.inflow[i]);
    kept += more;
    fit.permanent_inflow.push_back(more);
    fit.queue_inflow.push_back(pool.inflow[i] - more);
    fit.queue_capacity.push_back(std::max(0.0, live[i + 1] - kept));
  }
  return fit;
}

}  // namespace heapcast::fit
