#include "tools/collectors/parts/fit/inversion/intervals.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/causes.hpp"
#include "models/jvm/metaspace.hpp"
#include "tools/collectors/parts/fit/inversion/occupancy.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr Duration shortest_interval = microseconds(10);

/// The objects in so much eden. HotSpot aims to waste 1%, but a buffer is at most half a region.
double objects_in(double eden, double region) {
  return eden - std::min(eden * 0.01, region / 2);
}

/// What the marking pauses since the last collection did.
struct MarkingPauses {
  Duration time;
  double freed = 0;
  bool remark = false;
  bool cleanup = false;
};

double used_before(const PauseRecord& pause) {
  return to_mib(pause.heap->used.before);
}
double used_after(const PauseRecord& pause) {
  return to_mib(pause.heap->used.after);
}

void read_regions(const RegionCounts& now, const RegionCounts* last, double freed, double region,
                  Interval& interval) {
  interval.humongous_after = now.humongous.after * region;
  if (interval.is_young())
    interval.freed_eagerly = std::max(0, now.humongous.before - now.humongous.after) * region;
  if (last == nullptr) return;
  const double old_freed = std::max(0, last->old.after - now.old.before) * region;
  const double growth = (now.humongous.before - last->humongous.after) * region;
  const double humongous_freed =
      std::clamp(std::round((freed - old_freed) / region) * region, 0.0, last->humongous.after * region);
  interval.humongous_freed_by_remark = std::max(humongous_freed, -growth);
  interval.old_freed_by_remark =
      std::max(0.0, std::min(old_freed, freed - interval.humongous_freed_by_remark + 1));
  interval.humongous = growth + interval.humongous_freed_by_remark;
}

void read_allocation(const PauseRecord* last, const MarkingPauses& marking, const History& history,
                     bool from_start, Interval& interval) {
  const PauseRecord& pause = *interval.pause;
  const double region = history.region_mib;
  interval.old_freed_by_remark = marking.freed;
  if (pause.regions) {
    read_regions(*pause.regions, last != nullptr && last->regions ? &*last->regions : nullptr, marking.freed,
                 region, interval);
    if (last == nullptr && from_start) interval.humongous = pause.regions->humongous.before * region;
  }
  const double since = last != nullptr ? used_after(*last) - marking.freed
                       : from_start    ? history.old
                                       : used_after(pause);
  double eden = std::max(0.0, used_before(pause) - since - interval.humongous);
  if (pause.regions) {
    const double full = pause.regions->eden.before * region;
    eden =
        pause.cause == cause::evacuation ? full : std::clamp(eden, std::max(0.0, full - region * 0.95), full);
  }
  interval.allocated = objects_in(eden, region);
}

void read_metaspace(const PauseRecord& pause, std::optional<Bytes>& last, Interval& interval) {
  if (!pause.metaspace) return;
  const Change<Bytes> used = metaspace_volume(*pause.metaspace);
  const Bytes change = used.before - last.value_or(used.before);
  interval.metaspace_loaded = std::max(change, Bytes());
  interval.metaspace_unloaded = std::max(-change, Bytes()) + std::max(used.before - used.after, Bytes());
  last = used.after;
}

void read_start(const GcLog& log, const PauseRecord& first, History& history) {
  constexpr double archive_mib = 1;  // what a JVM maps before the program begins, roughly
  history.committed = first.heap->committed;
  if (first.metaspace)
    history.metaspace = log.from_jvm_start ? Bytes() : metaspace_volume(*first.metaspace).before;
  if (log.from_jvm_start) {
    history.old = std::min(archive_mib, used_after(first));
  } else if (first.regions) {
    history.humongous = first.regions->humongous.before * history.region_mib;
    history.old =
        std::min(first.regions->old.before * history.region_mib, used_before(first) - history.humongous);
  } else {
    history.old = used_after(first);
  }
}

bool spans_gap(const GcLog& log, Duration start, Duration end) {
  const auto gap =
      std::ranges::upper_bound(log.gaps, start, {}, [](const LogGap& one) { return one.time.after; });
  return gap != log.gaps.end() && gap->time.before < end;
}

void add_tail(const GcLog& log, History& history) {
  const Interval& last = history.intervals.back();
  const PauseRecord& pause = *last.pause;
  Interval tail{.start = pause.end(),
                .time = log.end - pause.end() - paused_between(log, pause.end(), log.end)};
  if (tail.time < shortest_interval) return;
  const double at_last_rate = last.allocated * (tail.time / last.time);
  const std::optional<Spaces> spaces = pause.spaces_or(mib(history.region_mib));
  const double room = spaces ? to_mib(spaces->eden_capacity) : last.allocated;
  const double shown = log.used_at_exit ? to_mib(*log.used_at_exit) - used_after(pause) : at_last_rate;
  tail.allocated = objects_in(std::clamp(shown, 0.0, std::max(0.0, room)), history.region_mib);
  tail.old = last.old;
  tail.humongous_after = last.humongous_after;
  history.intervals.push_back(tail);
}

void estimate_unknown_times(std::vector<Interval>& intervals) {
  std::vector<double> seconds_per_mib;
  for (const Interval& each : intervals) {
    if (!each.follows_gap && each.allocated > 0)
      seconds_per_mib.push_back(to_seconds(each.time) / each.allocated);
  }
  const double typical = median(seconds_per_mib);
  for (Interval& each : intervals) {
    if (each.follows_gap) each.time = std::max(seconds(each.allocated * typical), shortest_interval);
  }
}

void add_marking_times(const GcLog& log, std::vector<Interval>& intervals) {
  auto interval = intervals.begin();
  for (const CycleRecord& cycle : log.cycles) {
    while (interval != intervals.end() && interval->start + interval->time <= cycle.start) ++interval;
    for (auto each = interval; each != intervals.end() && each->start < cycle.end(); ++each) {
      const Duration overlap =
          std::min(cycle.end(), each->start + each->time) - std::max(cycle.start, each->start);
      each->marking_time = std::min(each->time, each->marking_time + std::max(overlap, Duration()));
    }
  }
}

}  // namespace

Duration paused_between(const GcLog& log, Duration start, Duration end) {
  Duration total;
  auto pause =
      std::ranges::partition_point(log.pauses, [&](const PauseRecord& each) { return each.end() <= start; });
  for (; pause != log.pauses.end() && pause->start < end; ++pause) {
    total += std::min(pause->end(), end) - std::max(pause->start, start);
  }
  return total;
}

History read_history(const GcLog& log, Bytes region_size, int workers) {
  History history{.region_mib = to_mib(region_size)};
  const PauseRecord* last = nullptr;
  MarkingPauses marking;
  std::optional<Bytes> metaspace;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.heap || (!is_young(pause.kind) && pause.kind != PauseKind::full)) {
      marking.time += pause.duration;
      marking.remark |= pause.kind == PauseKind::remark;
      marking.cleanup |= pause.kind == PauseKind::cleanup;
      if (pause.heap) marking.freed += std::max(0.0, used_before(pause) - used_after(pause));
      continue;
    }
    if (last == nullptr) read_start(log, pause, history);
    if (last == nullptr) metaspace = history.metaspace;
    Interval interval{.pause = &pause, .start = last != nullptr ? last->end() : log.program_start};
    interval.time = std::max(pause.start - interval.start - marking.time, shortest_interval);
    interval.follows_gap =
        last != nullptr ? spans_gap(log, interval.start, pause.start) : !log.from_jvm_start;
    interval.ends_marking = marking.remark;
    interval.ends_cycle = marking.cleanup;
    read_allocation(interval.follows_gap ? nullptr : last, marking, history,
                    last == nullptr && log.from_jvm_start, interval);
    read_metaspace(pause, metaspace, interval);
    if (!history.metaspace && pause.metaspace) history.metaspace = metaspace_volume(*pause.metaspace).before;
    history.has_regions |= pause.regions.has_value();
    history.has_ages |= pause.ages.has_value();
    history.intervals.push_back(interval);
    last = &pause;
    marking = {};
  }
  split_occupancy(history, workers);
  estimate_unknown_times(history.intervals);
  add_tail(log, history);
  add_marking_times(log, history.intervals);
  return history;
}

std::optional<History> beginning_if_long(const History& history) {
  constexpr std::size_t enough_intervals = 1500;
  if (history.intervals.size() < 2 * enough_intervals) return std::nullopt;
  History beginning = history;
  beginning.intervals.resize(enough_intervals);
  return beginning;
}

bool has_primitive_arrays(const History& history) {
  // Marking frees arrays of primitives too, once what refers to them is old (a guess).
  constexpr double least_eager_share = 0.1;
  double eager = 0;
  double otherwise = 0;
  for (const Interval& interval : history.intervals) {
    eager += interval.freed_eagerly;
    otherwise += interval.humongous_freed_by_remark;
    if (interval.is_full() && interval.pause->regions) {
      const Change<int> regions = interval.pause->regions->humongous;
      otherwise += std::max(0, regions.before - regions.after) * history.region_mib;
    }
  }
  return eager > least_eager_share * (eager + otherwise);
}

}  // namespace heapcast::fit
