#include "tools/analysis/profile/profile_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/input_error.hpp"
#include "tools/analysis/profile/significance.hpp"
#include "tools/formats/profile/frames.hpp"

namespace heapcast {
namespace {

constexpr double risk_of_false_alarm = 0.05;
constexpr double least_significant_change = 0.01;
/// Real runs vary more than their sampler does. Fitted to two runs of fj-kmeans under async-profiler.
constexpr double real_run_dispersion = 2;

/// The rows of one measure, those that did not change included.
MeasureDiff pair_rows(const Profile& base, const Profile& current, Measure measure) {
  std::map<std::string, DiffRow> self;
  std::map<std::string, DiffRow> total;
  MeasureDiff diff{.measure = measure, .whole = {"All", base.total(measure), current.total(measure)}};
  for (const Category category : {Category::standard_library, Category::ours})
    diff.categories.push_back({std::string(name_of(category))});
  const auto add_side = [&](const Profile& profile, Tally DiffRow::*side) {
    const std::vector<FunctionTally> tallies = function_tallies(profile, measure);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      const std::string& name = profile.functions()[i];
      if (!tallies[i].self.empty()) self[name].*side = tallies[i].self;
      if (!tallies[i].total.empty()) total[name].*side = tallies[i].total;
      diff.categories[static_cast<std::size_t>(category_of(name))].*side += tallies[i].self;
    }
  };
  add_side(base, &DiffRow::base);
  add_side(current, &DiffRow::current);
  for (const auto& [name, row] : self) diff.self.push_back({name, row.base, row.current});
  for (const auto& [name, row] : total) diff.total.push_back({name, row.base, row.current});
  std::erase_if(diff.categories, [](const DiffRow& row) { return row.base.empty() && row.current.empty(); });
  return diff;
}

/// Whatever the objects' sizes, the variance of sampled bytes is at most the bytes times the interval.
/// So a test that takes one sample for each interval errs only towards "noise".
Observed as_observed(const Tally& tally, Measure measure, const Sampling& sampling) {
  const double dispersion = sampling.simulated ? 1 : real_run_dispersion;
  const double interval = sampling.interval.real();
  const bool unscaled = measure == Measure::retained && sampling.counts_samples;
  return {unscaled ? static_cast<double>(tally.count) * interval : tally.bytes.real(), interval * dispersion};
}

/// Tests the rows of one measure together, because among many rows some look unusual by chance.
class RowJudge {
 public:
  /// `allocated` is null if the profiles lack that measure.
  RowJudge(const ProfileDiff& sides, const MeasureDiff& diff, const MeasureDiff* allocated)
      : sides_(sides), measure_(diff.measure), allocated_(allocated) {
    const auto [base, current] = observed(diff.whole);
    whole_ = std::max(base.amount, current.amount);
  }

  /// `allocation` is the same row among the allocated bytes, if it has one.
  void test(DiffRow& row, const DiffRow* allocation) {
    auto [base, current] = observed(row);
    Observed& larger = base.amount > current.amount ? base : current;
    const double smaller = std::min(base.amount, current.amount);
    const bool matters = larger.amount - smaller >= least_significant_change * larger.amount;
    rows_.push_back(&row);
    sampling_chances_.push_back(matters ? chance_of_difference(base, current) : 1);
    larger.amount = std::max(smaller, larger.amount - garbage_allowance(allocation));
    timing_chances_.push_back(matters ? chance_of_difference(base, current) : 1);
  }

  void decide() {
    const auto beyond_sampling = holm_rejections(sampling_chances_, risk_of_false_alarm);
    const auto beyond_timing = holm_rejections(timing_chances_, risk_of_false_alarm);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Verdict real = beyond_timing[i] ? Verdict::significant : Verdict::last_gc;
      rows_[i]->verdict = beyond_sampling[i] ? real : Verdict::noise;
    }
  }

 private:
  std::pair<Observed, Observed> observed(const DiffRow& row) const {
    return {as_observed(row.base, measure_, sides_.base.sampling),
            as_observed(row.current, measure_, sides_.current.sampling)};
  }

  /// Nearly all that is uncollected may be recent garbage, of which a row has its share of all allocation.
  double garbage_allowance(const DiffRow* allocation) const {
    if (measure_ != Measure::retained) return 0;
    if (allocated_ == nullptr) return whole_;
    if (allocation == nullptr) return 0;
    const auto share = [&](Tally DiffRow::*side) {
      return (allocation->*side).bytes.real() / std::max(1.0, (allocated_->whole.*side).bytes.real());
    };
    return whole_ * std::max(share(&DiffRow::base), share(&DiffRow::current));
  }

  const ProfileDiff& sides_;
  Measure measure_;
  const MeasureDiff* allocated_;
  double whole_ = 0;
  std::vector<DiffRow*> rows_;
  std::vector<double> sampling_chances_;
  std::vector<double> timing_chances_;
};

void judge_rows(const ProfileDiff& sides, MeasureDiff& diff, const MeasureDiff* allocated) {
  RowJudge judge(sides, diff, allocated);
  judge.test(diff.whole, allocated != nullptr ? &allocated->whole : nullptr);
  for (const auto list : {&MeasureDiff::categories, &MeasureDiff::self, &MeasureDiff::total}) {
    std::unordered_map<std::string_view, const DiffRow*> allocations;
    if (allocated != nullptr) {
      for (const DiffRow& row : allocated->*list) allocations[row.name] = &row;
    }
    for (DiffRow& row : diff.*list) judge.test(row, allocations[row.name]);
  }
  judge.decide();
}

void rank_changes(std::vector<DiffRow>& rows) {
  std::erase_if(rows, [](const DiffRow& row) { return row.delta() == Bytes(); });
  std::stable_sort(rows.begin(), rows.end(), [](const DiffRow& a, const DiffRow& b) {
    return std::abs(a.delta().count()) > std::abs(b.delta().count());
  });
}

/// Empty if the measure can be compared.
std::string why_left_out(const Profile& base, const Profile& current, Measure measure) {
  if (base.has[measure] != current.has[measure])
    return fmt::format("only {} has them", base.has[measure] ? base.name : current.name);
  if (measure != Measure::retained) return "";
  const Sampling& a = base.sampling;
  const Sampling& b = current.sampling;
  if (a.sampled() != b.sampled())
    return "one side has what is reachable, and the other what is not yet collected";
  const bool alike = a.counts_samples == b.counts_samples &&
                     (!a.counts_samples || std::abs(a.interval / b.interval - 1) < 0.01);
  return alike ? "" : "they are not scaled alike on the two sides";
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr auto names = std::to_array<std::string_view>({"exact", "significant", "noise", "last GC"});
  return names.at(static_cast<std::size_t>(verdict));
}

int ProfileDiff::significant_rows() const {
  const auto significant = [](const DiffRow& row) { return row.verdict == Verdict::significant; };
  std::ptrdiff_t count = 0;
  for (const MeasureDiff& diff : measures) {
    count += significant(diff.whole) ? 1 : 0;
    for (const auto* rows : {&diff.categories, &diff.self, &diff.total})
      count += std::count_if(rows->begin(), rows->end(), significant);
  }
  return static_cast<int>(count);
}

ProfileDiff diff_profiles(const Profile& base, const Profile& current) {
  ProfileDiff diff{.base = {base.name, base.sampling}, .current = {current.name, current.sampling}};
  for (const Profile* side : {&base, &current}) {
    for (const std::string& note : side->notes) diff.notes.push_back(side->name + ": " + note);
  }
  if (base.sampling.counts_samples != current.sampling.counts_samples) {
    diff.notes.emplace_back(
        "Only one profile has async-profiler's weighting, which under-reports objects about as large as the "
        "sampling interval by up to 37%. For a fair comparison, simulate with --set "
        "profile.interval=524287.");
  }
  for (const Measure measure : all_measures) {
    if (!base.has[measure] && !current.has[measure]) continue;
    const std::string reason = why_left_out(base, current, measure);
    if (reason.empty()) {
      diff.measures.push_back(pair_rows(base, current, measure));
    } else if (measure <= Measure::retained) {
      diff.notes.push_back(fmt::format("The {} bytes are left out: {}.", name_of(measure), reason));
    }
  }
  if (diff.measures.empty()) {
    throw InputError(fmt::format("{} and {} have no figures that compare; give two profiles of allocation",
                                 base.name, current.name));
  }
  const MeasureDiff* allocated =
      diff.measures.front().measure == Measure::allocated ? diff.measures.data() : nullptr;
  for (MeasureDiff& part : diff.measures) {
    if (diff.sampled() && part.measure <= Measure::retained) judge_rows(diff, part, allocated);
  }
  for (MeasureDiff& part : diff.measures) {
    rank_changes(part.self);
    rank_changes(part.total);
  }
  return diff;
}

}  // namespace heapcast
