#include "tools/analysis/summary/log_summary.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "tools/collectors/registry.hpp"

namespace heapcast {
namespace {

/// Records that end in one tick of the log's clock go by their GC(n).
template <class Record>
std::pair<Duration, int> next_ending(std::span<const Record> records) {
  if (records.empty()) return {Duration::unlimited(), 0};
  return {records.front().end(), records.front().id};
}

template <class Record>
const Record& take_first(std::span<const Record>& records) {
  return std::exchange(records, records.subspan(1)).front();
}

/// Measures from the last sight of the heap before each gap to the first after it.
class GapMeter final : public Observer {
 public:
  GapMeter(const GcLog& log, Summary& summary)
      : gaps_(log.gaps), summary_(summary), last_{log.program_start} {}

  void on_pause(const PauseRecord& pause) override { note(pause.end(), pause.heap); }
  void on_phase(const PhaseRecord& phase) override { note(phase.end(), phase.heap); }

 private:
  struct Sight {
    Duration time;
    std::optional<Bytes> used;
  };

  void note(Duration time, const std::optional<HeapUsage>& heap) {
    if (!heap) return;
    bool after_gap = false;
    while (!gaps_.empty() && gaps_.front().time.before < time) {
      const LogGap& gap = take_first(gaps_);
      after_gap = after_gap || gap.time.after > last_.time;
    }
    if (after_gap) {
      summary_.time_in_gaps += time - last_.time;
      summary_.allocated_in_gaps +=
          std::max(heap->used.before - last_.used.value_or(heap->used.before), Bytes());
    }
    last_ = {std::max(time, last_.time), heap->used.after};
  }

  std::span<const LogGap> gaps_;
  Summary& summary_;
  Sight last_;
};

}  // namespace

void replay_log(const GcLog& log, Observer& observer) {
  std::span<const PauseRecord> pauses = log.pauses;
  std::span<const PhaseRecord> phases = log.phases;
  std::span<const CycleRecord> cycles = log.cycles;
  std::span<const StallRecord> stalls = log.stalls;
  while (!pauses.empty() || !phases.empty() || !cycles.empty()) {
    const auto pause = next_ending(pauses);
    const auto phase = next_ending(phases);
    const auto cycle = next_ending(cycles);
    if (!pauses.empty() && pause <= phase && pause <= cycle) {
      observer.on_pause(take_first(pauses));
    } else if (!phases.empty() && phase <= cycle) {
      observer.on_phase(take_first(phases));
    } else {
      while (!stalls.empty() && stalls.front().start < cycle.first)
        observer.on_stall_record(take_first(stalls));
      observer.on_cycle(take_first(cycles));
    }
  }
  for (const StallRecord& stall : stalls) observer.on_stall_record(stall);
}

Summary summarize_log(const GcLog& log, std::optional<Duration> pause_goal) {
  SummaryObserver observer(
      {.pause_goal = pause_goal, .cpus = log.header.cpus.value_or(0), .origin = log.program_start});
  replay_log(log, observer);
  observer.extend_to(log.end);
  Summary summary = observer.summary();
  if (GapMeter meter(log, summary); !log.gaps.empty()) replay_log(log, meter);
  if (const Duration paced = tools_of(log.collector).summed_stalls(log); paced.positive())
    summary.stalled = paced;
  if (log.clock == LogClock::none) summary.elapsed = Duration();  // which leaves the rates empty
  return summary;
}

}  // namespace heapcast
