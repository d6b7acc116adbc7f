#include "tools/calibrate/survival_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/calibrate/least_squares.hpp"
#include "tools/common/statistics.hpp"

namespace heapcast::fit {
namespace {

// In typical edens. A log cannot see below the first, so what is in flight at a pause is put there (a guess).
constexpr std::array<double, lasting> lifetimes_in_edens{1.0 / 16, 1.0 / 3, 1.5, 5};
// No kind starts an interval's refinement below this share of the typical survivors, or it could never grow.
constexpr Mixture least_part_of_survivors{0.01, 0.004, 0.002, 0, 0.03};
constexpr double promotion_error_mib = 0.4;  // a log rounds to whole MiB
constexpr double relative_error = 0.3;       // of one pause's survivors against the whole log's mixture
constexpr double most_kept_share = 0.98;
constexpr int global_rounds = 3;
constexpr int local_rounds = 8;
constexpr int steps_per_round = 10;

double dot(const Mixture& a, const Mixture& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// What one interval's allocation adds to a figure, per unit of each kind's share.
struct Term {
  std::size_t interval;
  Mixture mib;
};

/// A figure that a pause showed.
struct Reading {
  std::vector<Term> terms;
  double mib;
  double error;
};

class SurvivalFitter {
 public:
  SurvivalFitter(const History& history, int max_threshold)
      : intervals_(history.intervals), has_ages_(history.has_ages), max_threshold_(max_threshold) {
    fit_.eden = typical_eden();
    for (std::size_t k = 0; k < lasting; ++k) fit_.lifetimes[k] = fit_.eden * lifetimes_in_edens[k];
    fit_.shares.assign(intervals_.size(), Mixture{});
    fit_.sources.resize(intervals_.size());
  }

  SurvivalFit run() && {
    for (int round = 0; round < global_rounds; ++round) {
      follow_cohorts();
      fit_whole_log();
    }
    for (int round = 0; round < local_rounds; ++round) {
      follow_cohorts();
      for (int step = 0; step < steps_per_round; ++step) refine_intervals();
    }
    drop_unsupported_seeds();
    follow_cohorts();
    sum_fleeting();
    return std::move(fit_);
  }

 private:
  double typical_eden() const {
    std::vector<double> sizes;
    for (const Interval& each : intervals_) sizes.push_back(each.allocated);
    std::ranges::sort(sizes);
    double left = std::accumulate(sizes.begin(), sizes.end(), 0.0) / 2;
    return std::max(1.0, *std::ranges::find_if(sizes, [&](double size) { return (left -= size) <= 1e-9; }));
  }

  double predicted(const std::vector<Term>& terms) const {
    double total = 0;
    for (const Term& term : terms) total += dot(term.mib, fit_.shares[term.interval]);
    return total;
  }

  /// Ages the young cohorts by one interval, and adds its own.
  void advance(std::size_t index, std::vector<Term>& young) const {
    const Interval& interval = intervals_[index];
    const double passed = std::max(interval.allocated + interval.humongous, 1e-6);
    Term born{index, {}};
    born.mib[lasting] = interval.allocated;
    for (std::size_t k = 0; k < lasting; ++k) {
      const double lives = passed / fit_.lifetimes[k];
      const double left = std::exp(-lives);
      for (Term& cohort : young) cohort.mib[k] *= left;
      born.mib[k] = interval.allocated * -std::expm1(-lives) / lives;
    }
    young.push_back(born);
  }

  /// As logged, or as HotSpot would choose it from the survivors that the last pause left.
  int threshold_at(std::size_t index, const std::vector<Term>& young) const {
    const Interval& interval = intervals_[index];
    if (interval.pause->tenuring) return std::min(interval.pause->tenuring->threshold, oldest_age);
    const double modelled = predicted(young);
    double total = 0;
    for (auto cohort = young.rbegin(); modelled > 0 && cohort != young.rend(); ++cohort) {
      total += dot(cohort->mib, fit_.shares[cohort->interval]) * intervals_[index - 1].survivors / modelled;
      if (total > interval.survivor_space / 2) return std::min<int>(index - cohort->interval, max_threshold_);
    }
    return std::min(max_threshold_, oldest_age);
  }

  void take_readings(std::size_t index, const std::vector<Term>& aging, const std::vector<Term>& tenuring) {
    const Interval& interval = intervals_[index];
    std::vector<Term> all = aging;
    all.insert(all.end(), tenuring.begin(), tenuring.end());
    fit_.sources[index].clear();
    for (const Term& term : all)
      fit_.sources[index].push_back({term.interval, dot(term.mib, fit_.shares[term.interval])});
    if (interval.traced && !unseen_past_)
      readings_.push_back({all, *interval.traced, *interval.traced * relative_error});
    // The first survivors of a log that begins in mid-run come from allocation that it does not show.
    if (interval.pause->evacuation_failed || (unseen_past_ && !interval.pause->ages)) return;
    const bool shows_promotion = interval.promoted && !unseen_past_;
    const double promoted = interval.promoted.value_or(0);
    if (interval.overflowed && shows_promotion) {
      readings_.push_back({std::move(all), interval.survivors + promoted, promotion_error_mib});
    }
    if (interval.overflowed && (shows_promotion || predicted(aging) > interval.survivors)) return;
    if (interval.pause->ages) {
      for (const Term& cohort : aging) {
        const Bytes seen = (*interval.pause->ages)[index - cohort.interval + 1];
        readings_.push_back({{cohort}, to_mib(seen), interval.survivor_error});
      }
    } else if (!aging.empty()) {
      readings_.push_back({aging, interval.survivors, interval.survivor_error});
    }
    if (shows_promotion && !tenuring.empty()) readings_.push_back({tenuring, promoted, promotion_error_mib});
  }

  /// Carries each interval's allocation through the logged pauses, with the shares as they stand.
  void follow_cohorts() {
    readings_.clear();
    fit_.copied = fit_.promoted = fit_.lasting_in_young = std::vector<double>(intervals_.size());
    std::vector<Term> young;
    std::size_t gap = 0;
    unseen_past_ = false;
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      const Interval& interval = intervals_[i];
      if (interval.follows_gap || !interval.is_young()) young.clear();
      if (interval.follows_gap) gap = i;
      unseen_past_ = (unseen_past_ || interval.follows_gap) && interval.is_young() && (has_ages_ || i == gap);
      if (!interval.is_young()) continue;
      const int threshold = threshold_at(i, young);
      advance(i, young);
      const auto first_aging = std::ranges::find_if(
          young, [&](const Term& cohort) { return static_cast<int>(i - cohort.interval) < threshold; });
      const std::vector<Term> tenuring(young.begin(), first_aging);
      young.erase(young.begin(), first_aging);
      take_readings(i, young, tenuring);
      if (static_cast<int>(i - gap) >= threshold) unseen_past_ = false;

      const double aging = predicted(young);
      const bool cut =
          (interval.overflowed || interval.pause->evacuation_failed) && aging > interval.survivors;
      const double staying = cut ? interval.survivors / aging : 1;
      fit_.copied[i] = aging + predicted(tenuring);
      fit_.promoted[i] = fit_.copied[i] - aging * staying;
      for (Term& cohort : young) {
        for (double& mib : cohort.mib) mib *= staying;
        fit_.lasting_in_young[i] += cohort.mib[lasting] * fit_.shares[cohort.interval][lasting];
      }
    }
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
    for (const Reading& reading : readings_) {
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
    fit_.shares.assign(intervals_.size(), within_whole(shares));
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
    for (const Reading& reading : readings_) {
      const double ratio = (reading.mib + reading.error) / (predicted(reading.terms) + reading.error + 1e-9);
      for (const Term& term : reading.terms) {
        for (std::size_t k = 0; k < kind_count; ++k) {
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
      std::vector<Term> cohorts{{i, live}};
      advance(i, cohorts);
      for (std::size_t k = 0; k < lasting; ++k)
        live[k] = cohorts[0].mib[k] + cohorts[1].mib[k] * fit_.shares[i][k];
      fit_.fleeting_live.push_back(std::accumulate(live.begin(), live.end(), 0.0));
    }
  }

  const std::vector<Interval>& intervals_;
  bool has_ages_;
  int max_threshold_;
  bool unseen_past_ = false;  ///< survivors may be older than the log
  Mixture seeds_{};
  SurvivalFit fit_;
  std::vector<Reading> readings_;
};

}  // namespace

SurvivalFit fit_survival(const History& history, int max_tenuring_threshold) {
  return SurvivalFitter(history, max_tenuring_threshold).run();
}

}  // namespace heapcast::fit
