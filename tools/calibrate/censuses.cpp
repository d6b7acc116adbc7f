#include "tools/calibrate/censuses.hpp"

#include <algorithm>

#include "models/jvm/causes.hpp"

namespace heapcast::fit {
namespace {

constexpr double archive_in_old_mib = 1;
// Of the garbage that mixed pauses may leave, they do leave about this much, by the simulator's own runs.
constexpr double left_share_of_waste = 0.7;
// Remark gets less than this share of garbage that is scattered (a guess).
constexpr double scattered_below = 0.25;
// Start-up lasts while this many times the usual share outlives the young generation (a guess).
constexpr double start_up_excess = 1.15;
constexpr std::size_t start_up_patience = 3;
// Of the old data that a log finds when it begins in mid-run (a guess).
constexpr double permanent_share_of_initial = 0.5;
constexpr double eager_share_of_primitives = 0.1;

/// What one cycle freed.
struct Harvest {
  double by_remark = 0;
  double by_mixed = 0;
  double humongous = 0;
  bool remarked = false;
  bool complete = false;
};

Harvest harvest_after(std::size_t start, const std::vector<Interval>& intervals,
                      const SurvivalFit& survival) {
  Harvest harvest;
  bool mixed_due = false;
  double last_freed = 0;
  for (std::size_t i = start + 1; i < intervals.size() && intervals[i].pause != nullptr; ++i) {
    const Interval& interval = intervals[i];
    if (interval.follows_gap) break;
    if (interval.ends_marking && harvest.remarked) return harvest;
    harvest.remarked |= interval.ends_marking;
    harvest.by_remark += interval.old_freed_by_remark;
    harvest.humongous += interval.humongous_freed_by_remark;
    const PauseKind kind = interval.pause->kind;
    if (kind == PauseKind::full) {
      harvest.complete = false;
      return harvest;
    }
    if (kind == PauseKind::mixed) {
      // Failed regions hide what a pause freed, which was most likely as much as the one before.
      if (!interval.pause->evacuation_failed) {
        last_freed =
            intervals[i - 1].old - interval.old_freed_by_remark + survival.promoted[i] - interval.old;
      } else if (last_freed <= 0) {
        return harvest;
      }
      harvest.by_mixed += last_freed;
    }
    mixed_due |= kind == PauseKind::mixed || kind == PauseKind::prepare_mixed;
    harvest.complete = harvest.remarked && kind != PauseKind::mixed && kind != PauseKind::prepare_mixed;
    if (kind == PauseKind::concurrent_start || (harvest.complete && mixed_due)) break;
  }
  harvest.by_mixed = std::max(0.0, harvest.by_mixed);
  return harvest;
}

/// What start-up keeps beyond the share that the program goes on keeping.
double start_up_surplus(const PoolHistory& pool) {
  std::vector<std::pair<double, double>> shares;
  double half = 0;
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    if (pool.allocated[i] <= 0) continue;
    shares.emplace_back(pool.inflow[i] / pool.allocated[i], pool.allocated[i]);
    half += pool.allocated[i] / 2;
  }
  if (shares.empty()) return 0;
  std::ranges::sort(shares);
  const double usual =
      std::ranges::find_if(shares, [&](auto each) { return (half -= each.second) <= 1e-9; })->first;
  double surplus = 0;
  for (std::size_t i = 0, ordinary = 0; i < pool.inflow.size() && ordinary < start_up_patience; ++i) {
    const double expected = usual * pool.allocated[i];
    surplus += std::max(0.0, pool.inflow[i] - expected);
    ordinary = pool.inflow[i] > expected * start_up_excess ? 0 : ordinary + 1;
  }
  return surplus;
}

void read_flows(const History& history, const SurvivalFit& survival, OldData& data) {
  for (std::size_t i = 0; i < history.intervals.size(); ++i) {
    const Interval& interval = history.intervals[i];
    data.tenured.allocated.push_back(interval.allocated);
    data.tenured.inflow.push_back(interval.allocated * survival.shares[i][lasting]);
    data.humongous.allocated.push_back(interval.allocated + interval.humongous);
    data.humongous.inflow.push_back(interval.humongous);
    data.humongous.freed_early.push_back(interval.freed_eagerly);
    data.humongous.least_live.push_back(
        interval.is_young() ? std::max(0.0, interval.humongous - interval.freed_eagerly) : 0);
  }
  data.tenured.freed_early.resize(history.intervals.size());
  data.tenured.least_live = survival.lasting_in_young;
  if (history.intervals.front().follows_gap) {
    data.tenured.initial = std::max(0.0, history.old - archive_in_old_mib);
    data.humongous.initial = history.humongous;
  }
  data.tenured.permanent_at_most = data.tenured.initial > 0
                                       ? data.tenured.initial * permanent_share_of_initial
                                       : start_up_surplus(data.tenured);
}

/// A census that finds more than came in shows that survivors were missed, most likely by pauses that did
/// not show theirs.
void make_up_inflow(const std::vector<Interval>& intervals, PoolHistory& pool) {
  constexpr double most_kept_share = 0.9;
  constexpr double weight_of_shown = 0.05;  // a guess
  double live = pool.initial;
  std::size_t from = 0;
  for (const Census& census : pool.censuses) {
    const auto room_in = [&](std::size_t i) {
      return std::max(0.0, most_kept_share * pool.allocated[i] - pool.inflow[i]) *
             (intervals[i].promoted && !intervals[i].overflowed ? weight_of_shown : 1);
    };
    double room = 1e-9;
    for (std::size_t i = from; i <= census.interval; ++i) {
      live += pool.inflow[i];
      room += room_in(i);
    }
    const double filled = std::clamp((census.live - live) / room, 0.0, 1.0);
    for (; from <= census.interval; ++from) pool.inflow[from] += filled * room_in(from);
    live = std::min(live + filled * room, census.live);
  }
}

/// Humongous data that is there in the log's second half, at every pause, has been there from the start.
double humongous_floor(const std::vector<Interval>& intervals) {
  const auto later = intervals.begin() + std::ssize(intervals) / 2;
  return std::ranges::min_element(later, intervals.end(), {}, &Interval::humongous_after)->humongous_after;
}

}  // namespace

OldData read_old_data(const History& history, const SurvivalFit& survival, double waste) {
  const std::vector<Interval>& intervals = history.intervals;
  OldData data;
  read_flows(history, survival, data);
  Harvest total;
  double eager = 0;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    const Interval& interval = intervals[i];
    eager += interval.freed_eagerly;
    const double found = interval.old + interval.survivors - archive_in_old_mib - survival.fleeting_live[i];
    if (interval.is_full()) {
      const bool asked_for = cause::request_for(interval.pause->cause) == cause::Request::by_user;
      data.tenured.censuses.push_back({i, std::max(0.0, found), asked_for});
      data.humongous.censuses.push_back({i, interval.humongous_after, asked_for});
      if (const auto& regions = interval.pause->regions) {
        total.humongous += (regions->humongous.before - regions->humongous.after) * history.region_mib;
      }
    }
    if (interval.pause == nullptr || interval.pause->kind != PauseKind::concurrent_start) continue;
    const Harvest harvest = harvest_after(i, intervals, survival);
    if (!harvest.remarked) continue;
    total.humongous += harvest.humongous;
    data.humongous.censuses.push_back({i, std::max(0.0, interval.humongous_after - harvest.humongous)});
    if (!harvest.complete) continue;
    total.by_remark += harvest.by_remark;
    total.by_mixed += harvest.by_mixed;
    const double left =
        left_share_of_waste * std::min(harvest.by_mixed, waste * to_mib(interval.pause->heap->committed));
    data.tenured.censuses.push_back(
        {i, std::max(0.0, found - harvest.by_remark - harvest.by_mixed - left), false, true});
  }
  make_up_inflow(intervals, data.tenured);
  data.scattered = total.by_remark < scattered_below * (total.by_remark + total.by_mixed);
  // Marking frees arrays of primitives too, once what refers to them is old, so all may be of that kind.
  const bool primitives = eager > eager_share_of_primitives * (eager + std::max(0.0, total.humongous));
  data.eager_share = primitives ? 1 : 0;
  // A young pause shows a humongous object to be alive only if it would have freed a dead one.
  if (!primitives) std::ranges::fill(data.humongous.least_live, 0);
  data.humongous.permanent_at_most = humongous_floor(intervals);
  return data;
}

}  // namespace heapcast::fit
