#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/core/quantile.hpp"
#include "sim/core/random.hpp"
#include "tools/collectors/parts/fit/inversion/cohort_walk.hpp"
#include "tools/collectors/parts/fit/least_squares.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// In typical edens. A log cannot see below the first, so what is in flight at a pause is put there (a guess).
constexpr std::array<double, lasting> lifetimes_in_edens{1.0 / 16, 1.0 / 3, 1.5, 5};
// No kind starts an interval's refinement below this share of the typical survivors, or it could never grow.
constexpr Mixture least_part_of_survivors{0.01, 0.004, 0.002, 0, 0.03};
constexpr double relative_error = 0.3;  // of one pause's survivors against the whole log's mixture
constexpr double most_kept_share = 0.98;
// Guesses at what it takes to believe in a queue.
constexpr double most_misfit_of_queue = 0.6;
constexpr double least_share_seen_to_last = 0.25;
// Likewise in dead survivors that promoted objects hold. The share is that of a recorded persistent tree.
constexpr double most_misfit_of_held = 0.72;
constexpr int fewest_overflows = 5;
constexpr double held_in_connected_graph = 0.9;
constexpr int global_rounds = 3;
constexpr int local_rounds = 8;
constexpr int steps_per_round = 10;
// Of a long log, so many will do to find the one mixture of the whole log.
constexpr std::size_t readings_for_mixture = 40'000;

class SurvivalFitter {
 public:
  SurvivalFitter(const History& history, int max_threshold, Deaths deaths, double held_after_overflow = 0)
      : intervals_(history.intervals),
        has_ages_(history.has_ages),
        walk_(history, max_threshold, deaths, fit_) {
    fit_.held_after_overflow = held_after_overflow;
    fit_.eden = typical_eden();
    for (std::size_t k = 0; k < lasting; ++k) fit_.lifetimes[k] = fit_.eden * lifetimes_in_edens[k];
    fit_.shares.assign(intervals_.size(), Mixture{});
    if (deaths == Deaths::oldest_first) assume_all_lasting();
  }

  void run() {
    for (int round = 0; round < global_rounds; ++round) {
      walk_.run();
      fit_whole_log();
    }
    for (int round = 0; round < local_rounds; ++round) {
      walk_.run();
      for (int step = 0; step < steps_per_round; ++step) refine_intervals();
    }
    drop_unsupported_seeds();
    walk_.run();
    sum_fleeting();
  }

  SurvivalFit result() && { return std::move(fit_); }

  /// The MiB by which the intervals depart from the whole log's mixture, and the readings from the fit.
  double misfit() const {
    double total = 0;
    for (const Reading& reading : walk_.readings())
      total += std::abs(walk_.predicted(reading.terms) - reading.mib);
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      const Term born = walk_.born_in(i);
      for (std::size_t k = 0; k < kind_count; ++k)
        total += born.mib[k] * std::abs(fit_.shares[i][k] - usual_[k]);
    }
    return total;
  }

  /// The share of the lasting data that young pauses copied more than once.
  double share_seen_to_last() const {
    double born = 1e-9;
    for (std::size_t i = 0; i < intervals_.size(); ++i)
      born += intervals_[i].allocated * fit_.shares[i][lasting];
    return std::accumulate(fit_.lasting_copied.begin(), fit_.lasting_copied.end(), 0.0) / born - 1;
  }

 private:
  double typical_eden() const {
    std::vector<WeightedValue> sizes;
    for (const Interval& each : intervals_) sizes.push_back({each.allocated, each.allocated});
    return std::max(1.0, weighted_quantile(sizes, 0.5));
  }

  void assume_all_lasting() {
    std::vector<double> shares;
    for (const Interval& each : intervals_) {
      if (each.is_young() && each.pause->ages && each.allocated > 0)
        shares.push_back(to_mib((*each.pause->ages)[1]) / each.allocated);
    }
    usual_[lasting] = std::min(median(shares), most_kept_share);
    fit_.shares.assign(intervals_.size(), usual_);
  }

  void fit_whole_log() {
    std::vector<double> seen;
    for (const Interval& each : intervals_) {
      if (each.is_young()) seen.push_back(each.survivors + each.promoted.value_or(0));
    }
    const double typical = std::max(median(seen), 0.01);
    const double eden = fit_.eden;
    // The MiB that a share of 1 leaves at the end of a typical eden.
    Mixture yield{};
    for (std::size_t k = 0; k < kind_count; ++k)
      yield[k] = k < lasting ? std::min(fit_.lifetimes[k], eden) : eden;

    std::vector<Equation> equations;
    const double chance =
        static_cast<double>(readings_for_mixture) / static_cast<double>(walk_.readings().size() + 1);
    Random random(1, "readings");
    for (const Reading& reading : walk_.readings()) {
      if (random.uniform() >= chance) continue;
      Equation& equation = equations.emplace_back(Equation{std::vector<double>(kind_count), reading.mib});
      equation.error = reading.error + relative_error * (reading.mib + typical / 4);
      for (const Term& term : reading.terms) {
        std::ranges::transform(term.mib, equation.terms, equation.terms.begin(), std::plus());
      }
      // Without an age table, slow decay cannot be told from a mixture of fast decay and none.
      if (!has_ages_) equation.terms[lasting - 1] = 0;
    }
    // Where the log cannot choose, the middle kinds give way.
    for (std::size_t k = 1; k < lasting; ++k) {
      equations.push_back({std::vector<double>(kind_count), 0, typical / 2, false});
      equations.back().terms[k] = yield[k];
    }
    const std::vector<double> solution = solve_non_negative(equations);
    Mixture shares{};
    for (std::size_t k = 0; k < kind_count; ++k) {
      seeds_[k] = least_part_of_survivors[k] * typical / yield[k];
      shares[k] = std::max(solution[k], seeds_[k]);
    }
    usual_ = within_whole(shares);
    fit_.shares.assign(intervals_.size(), usual_);
  }

  /// What does not fit into the whole is taken from the shortest lives, which weigh least in any figure.
  static Mixture within_whole(Mixture shares) {
    double room = most_kept_share;
    for (std::size_t k = kind_count; k-- > 0;) {
      shares[k] = std::min(shares[k], k == 0 ? room : room * 0.99);
      room -= shares[k];
    }
    return shares;
  }

  /// One step of Richardson and Lucy's iteration: it keeps shares positive, and moves them no further than
  /// the readings require.
  void refine_intervals() {
    std::vector<Mixture> pull(intervals_.size());
    std::vector<Mixture> weight(intervals_.size());
    for (const Reading& reading : walk_.readings()) {
      const double ratio =
          (reading.mib + reading.error) / (walk_.predicted(reading.terms) + reading.error + 1e-9);
      for (const Term& term : reading.terms) {
        for (std::size_t k = 0; k < kind_count && !term.is_remainder; ++k) {
          pull[term.interval][k] += term.mib[k] * ratio;
          weight[term.interval][k] += term.mib[k];
        }
      }
    }
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      for (std::size_t k = 0; k < kind_count; ++k) {
        if (weight[i][k] <= 0) continue;
        // A rise in survivors is more often lasting data than more in flight, so the other kinds follow
        // slowly.
        const double ratio = pull[i][k] / weight[i][k];
        fit_.shares[i][k] *= k < lasting && ratio > 1 ? std::sqrt(std::sqrt(ratio)) : ratio;
      }
      fit_.shares[i] = within_whole(fit_.shares[i]);
    }
  }

  /// Even a trace of long-lived data keeps every region from being all garbage, so none is made up.
  void drop_unsupported_seeds() {
    for (Mixture& shares : fit_.shares) {
      for (std::size_t k = 1; k < kind_count; ++k) shares[k] = shares[k] > seeds_[k] ? shares[k] : 0;
    }
  }

  void sum_fleeting() {
    Mixture live{};
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      const Mixture left = walk_.left_by(i);
      const Term born = walk_.born_in(i);
      for (std::size_t k = 0; k < lasting; ++k) live[k] = live[k] * left[k] + born.mib[k] * fit_.shares[i][k];
      if (intervals_[i].ends_iteration()) live = {};
      fit_.fleeting_live.push_back(std::accumulate(live.begin(), live.end(), 0.0));
    }
  }

  const std::vector<Interval>& intervals_;
  bool has_ages_;
  Mixture seeds_{};
  Mixture usual_{};
  SurvivalFit fit_;
  CohortWalk walk_;
};

SurvivalFit likeliest_fit(const History& history, int max_threshold, Deaths& deaths) {
  deaths = Deaths::by_birth;
  SurvivalFitter by_birth(history, max_threshold, Deaths::by_birth);
  by_birth.run();
  if (!history.has_ages) return std::move(by_birth).result();
  if (std::ranges::count(history.intervals, true, &Interval::overflowed) >= fewest_overflows) {
    SurvivalFitter held(history, max_threshold, Deaths::by_birth, held_in_connected_graph);
    held.run();
    if (held.misfit() < most_misfit_of_held * by_birth.misfit()) return std::move(held).result();
  }
  SurvivalFitter queue(history, max_threshold, Deaths::oldest_first);
  queue.run();
  const bool is_queue = queue.misfit() < most_misfit_of_queue * by_birth.misfit() &&
                        queue.share_seen_to_last() > least_share_seen_to_last;
  if (is_queue) deaths = Deaths::oldest_first;
  return std::move(is_queue ? queue : by_birth).result();
}

}  // namespace

SurvivalFit fit_survival(const History& history, int max_tenuring_threshold) {
  Deaths deaths = Deaths::by_birth;
  const std::optional<History> beginning = history.has_ages ? beginning_if_long(history) : std::nullopt;
  if (!beginning) return likeliest_fit(history, max_tenuring_threshold, deaths);
  const double held = likeliest_fit(*beginning, max_tenuring_threshold, deaths).held_after_overflow;
  SurvivalFitter whole(history, max_tenuring_threshold, deaths, held);
  whole.run();
  return std::move(whole).result();
}

}  // namespace heapcast::fit
