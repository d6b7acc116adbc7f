#include "tools/collectors/g1/fit/other_costs.hpp"

#include <algorithm>

#include "tools/collectors/parts/fit/copy_rates.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr double outlier_factor = 4;  // on the median; a longer pause was held up by the machine (a guess)
// A Full GC relative to copying the same data: usually, and at most either way, in the recorded runs.
constexpr double usual_full_gc_factor = 1.1;
constexpr double widest_full_gc_factor = 5;
// In the recorded runs, the JVM's start takes this long without pre-touching, and faults cost up to this.
constexpr Duration start_without_touching = milliseconds(15);
constexpr Duration dearest_first_touch = milliseconds(3);
constexpr Bytes least_heap_to_time = mib(64);
// A tree whose every node has a card of its own reaches this.
constexpr double most_old_cards_to_copying = 6;

double ms_per_card(const Costs& costs) {
  return std::max(to_ms(costs.scan_per_thousand_cards + costs.merge_per_thousand_cards), 1e-3) / 1000;
}

}  // namespace

void fit_marking_pauses(const GcLog& log, Costs& costs) {
  const auto fit_mean = [&](PauseKind kind, Duration& cost) {
    std::vector<double> times;
    for (const PauseRecord& pause : log.pauses) {
      if (pause.kind == kind) times.push_back(to_ms(pause.duration));
    }
    const double longest_usual = median(times) * outlier_factor;
    for (double& time : times) time = std::min(time, longest_usual);
    if (!times.empty()) cost = milliseconds(mean(times));
  };
  fit_mean(PauseKind::remark, costs.remark);
  fit_mean(PauseKind::cleanup, costs.cleanup);
}

void fit_full_gcs(const History& history, int cpus, int workers, Costs& costs) {
  double taken_ms = 0;
  double copying_ms = 0;
  for (const Interval& interval : history.intervals) {
    if (!interval.is_full()) continue;
    const PauseRecord& pause = *interval.pause;
    const int parallelism = std::min(pause.workers > 0 ? pause.workers : workers, cpus);
    taken_ms += to_ms(pause.duration - costs.remark - costs.pause_fixed);
    copying_ms += interval.old * copy_ms_per_mib(costs) * time_per_unit_of_work(costs, parallelism);
  }
  costs.full_gc_factor =
      copying_ms > 0 ? std::clamp(taken_ms / copying_ms, 1 / widest_full_gc_factor, widest_full_gc_factor)
                     : usual_full_gc_factor;
}

void fit_first_touch(const GcLog& log, const Jvm& jvm, int cpus, Costs& costs) {
  const Bytes heap = jvm.size("InitialHeapSize");
  const Duration touching = log.program_start - start_without_touching;
  if (!jvm.enabled("AlwaysPreTouch") || !log.from_jvm_start || heap < least_heap_to_time ||
      !touching.positive()) {
    return;
  }
  const double parallelism = std::min<double>(jvm.real("ParallelGCThreads"), cpus);
  costs.first_touch_per_mib = std::min(
      touching * (1 / time_per_unit_of_work(costs, parallelism) / to_mib(heap)), dearest_first_touch);
}

void set_old_cards(double times_copying, Costs& costs) {
  costs.cards_per_old_mib =
      std::clamp(times_copying, 0.0, most_old_cards_to_copying) * copy_ms_per_mib(costs) / ms_per_card(costs);
}

double old_cards_relative_to_copying(const Costs& costs) {
  return costs.cards_per_old_mib * ms_per_card(costs) / std::max(copy_ms_per_mib(costs), 1e-9);
}

}  // namespace heapcast::fit
