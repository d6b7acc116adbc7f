#include "tools/collectors/cms/cycles.hpp"

#include <algorithm>
#include <vector>

#include "models/collectors/cms/events.hpp"
#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::cms {

namespace {

Bytes old_after(const PauseRecord& pause) {
  return pause.spaces ? pause.spaces->old.after : pause.heap->used.after;
}

Duration mean_time(const std::vector<double>& nanos) {
  return nanos.empty() ? Duration() : nanoseconds(mean(nanos));
}

}  // namespace

LoggedCycles cycles_in(const GcLog& log) {
  std::vector<double> thresholds;
  std::vector<double> initial_marks;
  std::vector<double> remarks;
  Change<Bytes> old;  // after the last two collections
  for (const PauseRecord& pause : log.pauses) {
    if (pause.heap) old = {old.after, old_after(pause)};
    if (pause.kind == event::remark.kind) remarks.push_back(pause.duration.real());
    if (pause.kind != event::initial_mark.kind) continue;
    initial_marks.push_back(pause.duration.real());
    thresholds.push_back(std::max(1.0, (std::min(old.before, old.after) + old.after).real() / 2));
  }
  std::vector<double> lengths;
  for (const CycleRecord& cycle : log.cycles) {
    if (cycle.outcome == CycleOutcome::completed) lengths.push_back(cycle.duration.real());
  }
  if (thresholds.empty()) return {.first_at = max_heap_size, .later_at = max_heap_size};

  const Bytes first = Bytes::truncated(thresholds.front());
  if (thresholds.size() > 1) thresholds.erase(thresholds.begin());
  return {.first_at = first,
          .later_at = Bytes::truncated(median(thresholds)),
          // Where no cycle came to its end, none is to.
          .length = lengths.empty() ? log.elapsed() : mean_time(lengths),
          .initial_mark = mean_time(initial_marks),
          .remark = mean_time(remarks)};
}

void note_sweeps(const GcLog& log, fit::History& history) {
  std::vector<fit::Interval>& intervals = history.intervals;
  const auto shows_old = [&](std::size_t i) {
    return i < intervals.size() && intervals[i].pause != nullptr && intervals[i].pause->spaces;
  };
  std::size_t start = 0;
  std::size_t counted = 0;
  for (const CycleRecord& cycle : log.cycles) {
    if (cycle.outcome != CycleOutcome::completed) continue;
    while (shows_old(start + 1) && intervals[start + 1].pause->start < cycle.start) ++start;
    if (start < counted || !shows_old(start) || intervals[start].pause->start > cycle.start) continue;
    Bytes freed;
    for (counted = start + 1; shows_old(counted) && !intervals[counted].follows_gap; ++counted) {
      const PauseRecord& pause = *intervals[counted].pause;
      freed += swept_between(*intervals[counted - 1].pause, pause);
      if (pause.start < cycle.end()) continue;
      if (intervals[start].is_young()) intervals[start].swept = to_mib(freed);
      break;
    }
  }
}

}  // namespace heapcast::cms
