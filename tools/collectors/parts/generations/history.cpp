#include "tools/collectors/parts/generations/history.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/jvm/causes.hpp"

namespace heapcast::generations {

using fit::History;
using fit::Interval;

namespace {

constexpr double tlab_waste = 0.01;  // HotSpot's aim
// Guesses: how near its capacity a survivor space counts as full, and how exactly it shows the survivors.
constexpr double full_survivor_share = 0.98;
constexpr double survivor_error_mib = 0.05;
// In the recorded runs, a Full GC that frees garbage leaves nearly all that it may.
constexpr double usual_share_of_bound = 0.95;

bool is_prelude(const PauseRecord& young, const PauseRecord& next) {
  if (!young.is(Role::collects_young) || !next.is_full_gc() || !young.heap || !next.heap) return false;
  constexpr Duration slack = milliseconds(5);
  const bool at_once = next.id == young.id + 1 && next.start <= young.end() + slack;
  const bool freed_nothing = young.evacuation_failed || young.heap->used.after >= young.heap->used.before;
  const bool requested = young.cause == next.cause && young.cause != cause::allocation_failure;
  return at_once && (freed_nothing || requested);
}

void join_prelude(const PauseRecord& young, PauseRecord& full) {
  full.heap->used.before = young.heap->used.before;
  full.duration = full.end() - young.start;
  full.start = young.start;
  if (!young.spaces || !full.spaces) return;
  for (const auto space : {&Spaces::eden, &Spaces::survivor, &Spaces::old})
    (*full.spaces.*space).before = (*young.spaces.*space).before;
}

/// In place of what the heap's total suggested.
void read_spaces(const Spaces& now, const Spaces* last, Interval& interval) {
  // What is too large for eden, or finds it full of live data, goes to the other spaces.
  const Bytes elsewhere =
      last == nullptr
          ? Bytes()
          : std::max(now.old.before + now.survivor.before - last->old.after - last->survivor.after, Bytes());
  const Bytes in_eden = std::max(now.eden.before - (last != nullptr ? last->eden.after : Bytes()), Bytes());
  interval.allocated = to_mib(in_eden) / (1 + tlab_waste) + to_mib(elsewhere);
  interval.old = to_mib(now.old.after);
  if (!interval.is_young()) {
    interval.old += to_mib(now.eden.after + now.survivor.after);
    return;
  }
  interval.survivors = to_mib(now.survivor.after);
  interval.survivor_error = survivor_error_mib;
  interval.promoted = to_mib(std::max(now.old.after - now.old.before, Bytes()) + elsewhere);
  if (now.survivor_capacity.positive()) interval.survivor_space = to_mib(now.survivor_capacity);
  // An array that is too large for the survivor space passes it by without filling it.
  const bool full = now.survivor.after >= now.survivor_capacity * full_survivor_share;
  interval.overflowed = *interval.promoted > (full ? 0 : to_mib(now.survivor.before) + 1);
}

struct Remains {
  Interval* interval;
  double used;
  double most_dead;
};

/// What the Full GCs on either side that left no garbage suggest, or else the least of the nearest.
double live_beside(const std::vector<Remains>& all, std::ptrdiff_t at) {
  constexpr std::ptrdiff_t reach = 3;
  double least = all[at].used;
  double weights = 0;
  double sum = 0;
  for (auto i = std::max<std::ptrdiff_t>(at - reach, 0); i <= at + reach && i < std::ssize(all); ++i) {
    least = std::min(least, all[i].used);
    const double weight = i == at || all[i].most_dead > 0 ? 0 : 1 / std::abs(static_cast<double>(i - at));
    weights += weight;
    sum += weight * all[i].used;
  }
  if (weights > 0) return sum / weights;
  // One that frees old data has met more garbage than it may leave, and leaves some. One that frees none
  // keeps
  // what the last one left.
  const auto [interval, used, most_dead] = all[at];
  const std::optional<Spaces>& spaces = interval->pause->spaces;
  if (spaces && spaces->old.after < spaces->old.before)
    return std::min(least, used - std::min(most_dead, used) / 2);
  return at > 0 ? std::min(least, used - (all[at - 1].used - all[at - 1].interval->old)) : least;
}

void take_out_dead_space(const GcLog& log, const DeadSpaceBound& most_dead_space, History& history) {
  std::vector<Remains> all;
  for (Interval& interval : history.intervals) {
    if (!interval.is_full()) continue;
    const bool counted = log.from_jvm_start && log.gaps.empty();
    all.push_back({&interval, interval.old,
                   to_mib(most_dead_space(*interval.pause, counted ? std::ssize(all) + 1 : 0))});
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(all); ++i) {
    const auto [interval, used, most_dead] = all[i];
    interval->old = std::clamp(live_beside(all, i), used - usual_share_of_bound * most_dead, used);
  }
}

}  // namespace

GcLog with_preludes_joined(GcLog log) {
  std::vector<PauseRecord> joined;
  for (PauseRecord& pause : log.pauses) {
    if (!joined.empty() && is_prelude(joined.back(), pause)) {
      join_prelude(joined.back(), pause);
      joined.pop_back();
    }
    joined.push_back(std::move(pause));
  }
  log.pauses = std::move(joined);
  return log;
}

History read_generations(const GcLog& log, int workers, const DeadSpaceBound& most_dead_space) {
  History history = fit::read_history(log, mib(1), workers);
  const PauseRecord* last = nullptr;
  for (Interval& interval : history.intervals) {
    if (interval.pause == nullptr || !interval.pause->spaces) {
      last = nullptr;
      continue;
    }
    if (last == nullptr && interval.follows_gap && &interval == history.intervals.data())
      history.old = to_mib(interval.pause->spaces->old.before);
    read_spaces(*interval.pause->spaces, last != nullptr && !interval.follows_gap ? &*last->spaces : nullptr,
                interval);
    history.has_regions = true;
    last = interval.pause;
  }
  take_out_dead_space(log, most_dead_space, history);

  // A pause logs the threshold of the next one.
  std::optional<int> threshold;
  for (Interval& interval : history.intervals) {
    if (!interval.is_young() || !interval.pause->tenuring) continue;
    interval.tenuring_threshold = threshold.value_or(interval.pause->tenuring->max_threshold);
    threshold = interval.pause->tenuring->threshold;
  }
  return history;
}

}  // namespace heapcast::generations
