#include "tools/collectors/parts/fit/inversion/censuses.hpp"

#include <algorithm>
#include <utility>

#include "sim/core/quantile.hpp"

namespace heapcast::fit {
namespace {

// Of the garbage that mixed pauses may leave, they do leave about this much, by the simulator's own runs.
constexpr double left_share_of_waste = 0.7;
// Remark gets less than this share of garbage that is scattered (a guess).
constexpr double scattered_below = 0.25;
// Start-up lasts while this many times the usual share outlives the young generation (a guess).
constexpr double start_up_excess = 1.15;
constexpr std::size_t start_up_patience = 3;
// Of the old data that a log finds when it begins in mid-run (a guess).
constexpr double permanent_share_of_initial = 0.5;
// Data counts as held by dead arrays if less than this many times a pause's worth of it is alive, and this
// share of what a pause copies is then taken to be alive. Both are guesses.
constexpr double held_below = 1.5;
constexpr double live_share_of_held = 0.5;
// Most large arrays of references that pile up are those that growing collections left behind (a guess).
constexpr double kept_share_of_reference_arrays = 0.2;

/// What one cycle freed.
struct Harvest {
  double by_remark = 0;
  double by_mixed = 0;
  double humongous = 0;
  bool remarked = false;
  bool complete = false;
};

Harvest harvest_after(std::size_t start, const History& history, const SurvivalFit& survival) {
  const std::vector<Interval>& intervals = history.intervals;
  Harvest harvest;
  bool cleaned_up = false;
  bool mixed_due = false;
  double last_freed = 0;
  for (std::size_t i = start + 1; i < intervals.size() && intervals[i].pause != nullptr; ++i) {
    const Interval& interval = intervals[i];
    if (interval.follows_gap) break;
    if (interval.ends_marking && harvest.remarked) return harvest;
    harvest.remarked |= interval.ends_marking;
    cleaned_up |= harvest.remarked && interval.ends_cycle;
    harvest.by_remark += interval.old_freed_by_remark;
    harvest.humongous += interval.humongous_freed_by_remark;
    const PauseKind kind = interval.pause->kind;
    const bool failed = interval.pause->left_regions_in_place();
    harvest.complete = false;
    if (kind == PauseKind::full) return harvest;
    const double freed =
        intervals[i - 1].old - interval.old_freed_by_remark + survival.promoted[i] - interval.old;
    if (history.retains_failed_regions) {
      // What a failure adds, the next pauses take away again.
      if (!interval.promoted) harvest.by_mixed += freed;
    } else if (kind == PauseKind::mixed) {
      // Failed regions hide what a pause freed, which was most likely as much as the one before.
      if (failed && last_freed <= 0) return harvest;
      if (!failed) last_freed = freed;
      harvest.by_mixed += last_freed;
    }
    const bool mixed_phase = kind == PauseKind::mixed || kind == PauseKind::prepare_mixed;
    mixed_due |= mixed_phase;
    harvest.complete = cleaned_up && !mixed_phase && !(failed && history.retains_failed_regions);
    if (kind == PauseKind::concurrent_start || (harvest.complete && mixed_due)) break;
  }
  harvest.by_mixed = std::max(0.0, harvest.by_mixed);
  return harvest;
}

/// What start-up keeps beyond the share that the program goes on keeping.
double start_up_surplus(const PoolHistory& pool) {
  std::vector<WeightedValue> shares;
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    if (pool.allocated[i] <= 0) continue;
    shares.push_back({pool.inflow[i] / pool.allocated[i], pool.allocated[i]});
  }
  if (shares.empty()) return 0;
  const double usual = weighted_quantile(shares, 0.5);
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
  data.tenured.least_live = survival.lasting_copied;
  data.humongous.dies_by_age = true;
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
  constexpr double weight_of_shown = 0.05;     // a guess
  constexpr double least_missed_share = 0.05;  // less is the waste of copy buffers (a guess)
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
    const double missed = census.live - live;
    const double filled = missed > census.live * least_missed_share ? std::min(missed / room, 1.0) : 0;
    for (; from <= census.interval; ++from) pool.inflow[from] += filled * room_in(from);
    live = std::min(live + filled * room, census.live);
  }
}

/// After a drop, the pool holds what that pause copied, on top of whatever no drop takes: the permanent data,
/// and what a later census finds beyond all that has come in since.
void add_drops(const SurvivalFit& survival, PoolHistory& pool) {
  std::vector<Census> all;
  auto census = pool.censuses.begin();
  auto drop = survival.drops.begin();
  double base = pool.permanent_at_most;
  for (const Census& each : pool.censuses) base = std::min(base, each.live);
  double queued = pool.initial;
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    const bool dropped = drop != survival.drops.end() && *drop == i;
    queued = dropped ? survival.lasting_copied[*drop++] : queued + pool.inflow[i];
    if (census != pool.censuses.end() && census->interval == i) {
      base = std::max(base, census->live - queued);
      all.push_back(*census++);
    } else if (dropped) {
      all.push_back({.interval = i, .live = base + queued, .asked_for = true});
    }
  }
  pool.censuses = std::move(all);
}

/// Humongous data that is there in the log's second half, at every pause, has been there from the start.
double humongous_floor(const std::vector<Interval>& intervals) {
  const auto later = intervals.begin() + std::ssize(intervals) / 2;
  return std::ranges::min_element(later, intervals.end(), {}, &Interval::humongous_after)->humongous_after;
}

/// Of the dead humongous data, what young pauses free. Remark also gets some that the next one would have.
double eager_share_of(const std::vector<Interval>& intervals) {
  double eager = 0;
  double by_marking = 0;
  for (const Interval& interval : intervals) {
    eager += interval.freed_eagerly;
    by_marking += std::max(0.0, interval.humongous_freed_by_remark - interval.humongous / 2);
  }
  return by_marking > 0 ? eager / (eager + by_marking) : 1;
}

/// Arrays of references come and go, young pauses see nothing die, and yet the censuses find hardly more
/// alive than one pause copies.
bool is_held_by_arrays(const OldData& data) {
  const PoolHistory& pool = data.tenured;
  double inflow = 0;
  double beside_arrays = 0;
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    inflow += pool.inflow[i];
    if (data.humongous.inflow[i] > 0) beside_arrays += pool.inflow[i];
  }
  double found = 0;
  double copied = 0;
  auto since = pool.least_live.begin();
  for (const Census& census : pool.censuses) {
    const auto until = pool.least_live.begin() + static_cast<std::ptrdiff_t>(census.interval) + 1;
    const double most_copied = *std::max_element(std::exchange(since, until), until);
    if (!census.by_marking) continue;
    found += std::max(0.0, census.live - pool.permanent_at_most);
    copied += most_copied;
  }
  return data.eager_share == 0 && beside_arrays > inflow / 2 && inflow > 2 * pool.permanent_at_most &&
         found < copied * held_below;
}

}  // namespace

OldData read_old_data(const History& history, const SurvivalFit& survival, double waste) {
  const std::vector<Interval>& intervals = history.intervals;
  OldData data;
  read_flows(history, survival, data);
  Harvest total;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    const Interval& interval = intervals[i];
    const double found = interval.old + interval.survivors - archive_in_old_mib - survival.fleeting_live[i];
    if (interval.is_full()) {
      const bool asked_for = interval.ends_iteration();
      data.tenured.censuses.push_back({i, std::max(0.0, found), asked_for});
      data.humongous.censuses.push_back({i, interval.humongous_after, asked_for});
    }
    if (interval.swept)
      data.tenured.censuses.push_back(
          {i, std::max(0.0, found - *interval.swept), false, true, *interval.swept});
    if (interval.pause == nullptr || interval.pause->kind != PauseKind::concurrent_start) continue;
    const Harvest harvest = harvest_after(i, history, survival);
    if (!harvest.remarked) continue;
    data.humongous.censuses.push_back({i, std::max(0.0, interval.humongous_after - harvest.humongous)});
    if (!harvest.complete) continue;
    total.by_remark += harvest.by_remark;
    total.by_mixed += harvest.by_mixed;
    const double freed = harvest.by_remark + harvest.by_mixed;
    const double left =
        left_share_of_waste * std::min(harvest.by_mixed, waste * to_mib(interval.pause->heap->committed));
    data.tenured.censuses.push_back({i, std::max(0.0, found - freed - left), false, true, freed});
  }
  make_up_inflow(intervals, data.tenured);
  add_drops(survival, data.tenured);
  data.scattered = total.by_remark < scattered_below * (total.by_remark + total.by_mixed);
  const bool primitives = has_primitive_arrays(history);
  data.eager_share = primitives ? eager_share_of(intervals) : 0;
  // A young pause shows a humongous object to be alive only if it would have freed a dead one.
  if (!primitives) std::ranges::fill(data.humongous.least_live, 0);
  if (!primitives) data.humongous.prior_kept_share = kept_share_of_reference_arrays;
  data.humongous.permanent_at_most = humongous_floor(intervals);
  data.held_by_arrays = is_held_by_arrays(data);
  if (data.held_by_arrays) {
    for (double& live : data.tenured.least_live) live *= live_share_of_held;
  }
  return data;
}

}  // namespace heapcast::fit
