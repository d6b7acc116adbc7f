#include "tools/collectors/parts/fit/inversion/occupancy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace heapcast::fit {
namespace {

// For a log that shows no survivors: what a worker copies in a millisecond, in the recorded runs.
constexpr double mib_per_worker_ms = 0.35;
constexpr double default_survivor_ratio = 8;
// Copy buffers waste up to this share of the survivors, plus a little (a guess from HotSpot's aim).
constexpr double most_buffer_waste = 0.1;
constexpr double most_fixed_waste_mib = 0.25;
constexpr double usual_buffer_waste = 0.02;
constexpr double age_table_error_mib = 0.02;

struct Bounds {
  double low = 0;
  double high = 0;
  double middle() const { return (low + high) / 2; }
};

double age_table_total(const PauseRecord& pause) {
  return to_mib(std::accumulate(pause.ages->begin(), pause.ages->end(), Bytes()));
}

/// Of the space that the survivors take.
Bounds survivor_bounds(const Interval& interval, double region, int workers) {
  const PauseRecord& pause = *interval.pause;
  if (!interval.is_young()) return {};
  if (!pause.regions) {
    const double guess =
        std::min({to_ms(pause.duration) * mib_per_worker_ms * std::sqrt(2.0 * workers) / 2,
                  interval.allocated / (default_survivor_ratio - 1), to_mib(pause.heap->used.after) / 2});
    return {guess / 2, guess * 1.5};
  }
  const double whole = pause.regions->survivor.after * region;
  Bounds bounds{std::max(0.0, whole - region), whole};
  if (pause.ages) {
    const double total = age_table_total(pause);
    bounds.low = std::clamp(total, bounds.low, whole);
    bounds.high = std::clamp(total * (1 + most_buffer_waste) + most_fixed_waste_mib, bounds.low, whole);
  }
  return bounds;
}

bool old_only_grew(const Interval& interval) {
  const PauseRecord& pause = *interval.pause;
  if (!interval.is_young() || pause.kind == PauseKind::mixed || pause.left_regions_in_place()) return false;
  return !pause.regions || pause.regions->old.after >= pause.regions->old.before;
}

void set_survivors(Interval& interval, Bounds bounds, double region) {
  const PauseRecord& pause = *interval.pause;
  if (!interval.is_young()) return;
  const double rest = to_mib(pause.heap->used.after) + 0.5 - interval.humongous_after - interval.old;
  interval.survivors =
      std::clamp(rest, std::max(bounds.low, bounds.high / 50), bounds.high) / (1 + usual_buffer_waste);
  interval.survivor_error = std::min(bounds.high - bounds.low, 1 + interval.survivors) / 4;
  interval.survivor_space = std::ceil(interval.allocated / region / (default_survivor_ratio - 1)) * region;
  if (pause.regions) {
    interval.survivor_space = pause.regions->survivor_cap * region;
    interval.overflowed = pause.regions->survivor.after >= pause.regions->survivor_cap;
  } else {
    interval.overflowed = interval.promoted.value_or(0) > interval.survivor_space / 2;
  }
  if (pause.ages) {
    interval.survivors = age_table_total(pause);
    interval.survivor_error = age_table_error_mib;
    interval.overflowed &= interval.survivors > interval.survivor_space * (1 - usual_buffer_waste / 2) - 0.1;
  }
}

/// In a run, only the first pause may have collected old regions.
void split_run(std::span<Interval> run, double region, int workers) {
  std::vector<Bounds> survivors;
  std::vector<Bounds> old;  // with what Remarks have freed put back, so that it only grows
  std::vector<double> freed;
  for (const Interval& interval : run) {
    const PauseRecord& pause = *interval.pause;
    freed.push_back(freed.empty() ? 0 : freed.back() + interval.old_freed_by_remark);
    survivors.push_back(survivor_bounds(interval, region, workers));
    const double rest = to_mib(pause.heap->used.after) - interval.humongous_after;
    Bounds bounds{std::max(0.0, rest - survivors.back().high),
                  std::max(0.0, rest + 1 - survivors.back().low)};
    if (pause.regions) {
      bounds.high = std::min(bounds.high, (pause.regions->old.after + pause.regions->archive.after) * region);
    }
    old.push_back({bounds.low + freed.back(), bounds.high + freed.back()});
  }
  for (std::size_t i = 1; i < old.size(); ++i) old[i].low = std::max(old[i].low, old[i - 1].low);
  for (std::size_t i = old.size() - 1; i-- > 0;) old[i].high = std::min(old[i].high, old[i + 1].high);
  for (std::size_t i = 0; i < run.size(); ++i) {
    run[i].old = std::max(0.0, old[i].middle() - freed[i]);
    if (i > 0) run[i].promoted = (old[i].middle() - old[i - 1].middle()) / (1 + usual_buffer_waste);
    set_survivors(run[i], survivors[i], region);
  }
}

}  // namespace

void split_occupancy(History& history, int workers) {
  std::vector<Interval>& intervals = history.intervals;
  for (auto first = intervals.begin(); first != intervals.end();) {
    const auto last = std::find_if(first + 1, intervals.end(), [](const Interval& each) {
      return each.follows_gap || !old_only_grew(each);
    });
    split_run({first, last}, history.region_mib, workers);
    first = last;
  }
  Interval& first = intervals.front();
  if (!old_only_grew(first)) return;
  if (first.follows_gap) history.old = std::min(history.old, first.old);
  if (!first.follows_gap) first.promoted = std::max(0.0, first.old - history.old);
}

}  // namespace heapcast::fit
