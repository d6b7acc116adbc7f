#include "tools/collectors/parts/fit/inversion/cohort_walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace heapcast::fit {
namespace {

constexpr double promotion_error_mib = 0.4;  // a log rounds to whole MiB
// Guesses: how far the survivors of a failed pause stray from what it suggests, and the least share of a
// pause's survivors that counts as a drop.
constexpr double traced_slack = 1.15;
constexpr double least_drop_share = 0.08;

/// Whether data turned old before its time.
bool spilled(const Interval& interval) {
  return interval.overflowed || interval.pause->left_regions_in_place();
}

}  // namespace

double CohortWalk::predicted(std::span<const Term> terms) const {
  double total = 0;
  for (const Term& term : terms)
    total += std::inner_product(term.mib.begin(), term.mib.end(), fit_.shares[term.interval].begin(), 0.0);
  return total;
}

double CohortWalk::lasting_in(std::span<const Term> terms) const {
  double total = 0;
  for (const Term& term : terms) total += term.mib[lasting] * fit_.shares[term.interval][lasting];
  return total;
}

/// An interval's length, in lifetimes of one kind.
double CohortWalk::lives_in(std::size_t index, std::size_t kind) const {
  const Interval& interval = history_.intervals[index];
  return std::max(interval.allocated + interval.humongous, 1e-6) / fit_.lifetimes[kind];
}

Term CohortWalk::born_in(std::size_t index) const {
  Term born{index, {}};
  born.mib.fill(history_.intervals[index].allocated);
  for (std::size_t k = 0; k < lasting; ++k)
    born.mib[k] *= -std::expm1(-lives_in(index, k)) / lives_in(index, k);
  return born;
}

Mixture CohortWalk::left_by(std::size_t index) const {
  Mixture left{};
  for (std::size_t k = 0; k < kind_count; ++k) left[k] = k < lasting ? std::exp(-lives_in(index, k)) : 1;
  return left;
}

/// In the age table of the pause that ends this interval.
double CohortWalk::seen_of(const Term& cohort, std::size_t index) const {
  return to_mib((*history_.intervals[index].pause->ages)[index - cohort.interval + 1]);
}

/// As logged, or as HotSpot would choose it from the survivors that the last pause left.
int CohortWalk::threshold_at(std::size_t index) const {
  const Interval& interval = history_.intervals[index];
  if (interval.tenuring_threshold) return std::min(*interval.tenuring_threshold, oldest_age);
  if (interval.pause->tenuring) return std::min(interval.pause->tenuring->threshold, oldest_age);
  const double modelled = predicted(young_);
  double total = 0;
  for (auto cohort = young_.rbegin(); modelled > 0 && cohort != young_.rend(); ++cohort) {
    total += predicted(*cohort) * history_.intervals[index - 1].survivors / modelled;
    if (total > interval.survivor_space / 2) return std::min<int>(index - cohort->interval, max_threshold_);
  }
  return std::min(max_threshold_, oldest_age);
}

/// Takes what a pause did not find out of the earlier cohorts' lasting data. Returns whether any went.
bool CohortWalk::drop_oldest(std::size_t index) {
  const Interval& interval = history_.intervals[index];
  if (!interval.promoted || !interval.pause->ages || unseen_past_) return false;
  const Term& newest = young_.back();
  const double surplus_of_newest = interval.overflowed ? 0 : predicted(newest) - seen_of(newest, index);
  const double found = interval.survivors + *interval.promoted;
  double missing = predicted(young_) - surplus_of_newest - found;
  if (missing < promotion_error_mib + least_drop_share * found) return false;
  bool dropped = false;
  for (Term& cohort : std::span(young_).first(young_.size() - 1)) {
    const double held = lasting_in({&cohort, 1});
    const double gone = std::min(held, missing);
    if (gone <= 0) continue;
    cohort.mib[lasting] *= 1 - gone / held;
    missing -= gone;
    dropped = true;
  }
  return dropped;
}

/// A long log has a million, so each walk writes over those of the one before.
void CohortWalk::add_reading(std::span<const Term> terms, double mib, double error) {
  if (terms.empty()) return;
  Reading& reading = taken_ < readings_.size() ? readings_[taken_] : readings_.emplace_back();
  ++taken_;
  reading.terms.assign(terms.begin(), terms.end());
  reading.mib = mib;
  reading.error = error;
}

/// Earlier cohorts were seen before, so whatever they do not explain is the newest one's.
void CohortWalk::read_failed_pause(std::size_t index) {
  const Interval& interval = history_.intervals[index];
  const Term& newest = young_.back();
  const double total = predicted(young_);
  const double plausible =
      std::clamp(total, *interval.traced / traced_slack, *interval.traced * traced_slack);
  const double seen = interval.pause->ages ? seen_of(newest, index) : 0;
  add_reading({&newest, 1}, std::max(seen, predicted(newest) + plausible - total), promotion_error_mib);
}

/// A plain log does not show what a pause promotes, or when. Whatever the heap grows by must last, and the
/// rest of the guessed survivors is taken to be fleeting.
void CohortWalk::read_plain_pause(std::size_t index) {
  const Interval& interval = history_.intervals[index];
  if (!interval.promoted) return;
  Term kept{index, {}};
  kept.mib[lasting] = interval.allocated;
  add_reading({&kept, 1}, *interval.promoted, promotion_error_mib);
  std::vector<Term> fleeting = young_;
  for (Term& cohort : fleeting) cohort.mib[lasting] = 0;
  add_reading(fleeting, std::max(0.0, interval.survivors - lasting_in(young_)), interval.survivor_error);
}

void CohortWalk::take_readings(std::size_t index, std::size_t tenuring_cohorts) {
  const Interval& interval = history_.intervals[index];
  if (!history_.has_regions && !history_.has_ages) return read_plain_pause(index);
  if (interval.traced && !unseen_past_) read_failed_pause(index);
  // The first survivors of a log that begins in mid-run come from allocation that it does not show.
  if (interval.pause->left_regions_in_place() || (unseen_past_ && !interval.pause->ages)) return;
  const std::span<const Term> aging = std::span(young_).subspan(tenuring_cohorts);
  const bool shows_promotion = interval.promoted && !unseen_past_;
  const double promoted = interval.promoted.value_or(0);
  if (interval.overflowed && shows_promotion)
    return add_reading(young_, interval.survivors + promoted, promotion_error_mib);
  if (interval.overflowed && predicted(aging) > interval.survivors) return;
  if (interval.pause->ages) {
    for (const Term& cohort : aging)
      add_reading({&cohort, 1}, seen_of(cohort, index), interval.survivor_error);
  } else {
    add_reading(aging, interval.survivors, interval.survivor_error);
  }
  if (shows_promotion) add_reading(std::span(young_).first(tenuring_cohorts), promoted, promotion_error_mib);
}

/// Leaves of each cohort what found room in the survivor regions.
void CohortWalk::cut_to_survivors(std::size_t index) {
  const Interval& interval = history_.intervals[index];
  const double overall = interval.survivors / (predicted(young_) + 1e-9);
  for (Term& cohort : young_) {
    const double staying =
        interval.pause->ages ? seen_of(cohort, index) / (predicted(cohort) + 1e-9) : overall;
    if (staying >= 1) continue;
    for (double& mib : cohort.mib) mib *= staying;
    cohort.is_remainder = !interval.promoted;
  }
}

void CohortWalk::collect(std::size_t index, int threshold) {
  const Interval& interval = history_.intervals[index];
  Mixture left = left_by(index);
  if (index > 0 && spilled(history_.intervals[index - 1])) {
    for (double& share : left) share = std::lerp(share, 1.0, fit_.held_after_overflow);
  }
  for (Term& cohort : young_) std::ranges::transform(cohort.mib, left, cohort.mib.begin(), std::multiplies());
  young_.push_back(born_in(index));
  if (deaths_ == Deaths::oldest_first && drop_oldest(index)) fit_.drops.push_back(index);
  for (const Term& cohort : young_) fit_.sources[index].push_back({cohort.interval, predicted(cohort)});
  fit_.copied[index] = predicted(young_);
  fit_.lasting_copied[index] = lasting_in(young_);

  const auto first_aging = std::ranges::find_if(
      young_, [&](const Term& cohort) { return static_cast<int>(index - cohort.interval) < threshold; });
  take_readings(index, first_aging - young_.begin());
  young_.erase(young_.begin(), first_aging);
  if (spilled(interval)) cut_to_survivors(index);
  fit_.promoted[index] = fit_.copied[index] - predicted(young_);
  fit_.lasting_in_young[index] = lasting_in(young_);
}

void CohortWalk::run() {
  const std::size_t count = history_.intervals.size();
  taken_ = 0;
  young_.clear();
  unseen_past_ = false;
  fit_.drops.clear();
  fit_.sources.resize(count);
  for (auto& sources : fit_.sources) sources.clear();
  fit_.copied = fit_.promoted = fit_.lasting_in_young = fit_.lasting_copied = std::vector<double>(count);
  std::size_t gap = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Interval& interval = history_.intervals[i];
    if (interval.follows_gap || !interval.is_young()) young_.clear();
    if (interval.follows_gap) gap = i;
    unseen_past_ =
        (unseen_past_ || interval.follows_gap) && interval.is_young() && (history_.has_ages || i == gap);
    if (!interval.is_young()) continue;
    const int threshold = threshold_at(i);
    collect(i, threshold);
    if (static_cast<int>(i - gap) >= threshold) unseen_past_ = false;
  }
  readings_.resize(taken_);
}

}  // namespace heapcast::fit
