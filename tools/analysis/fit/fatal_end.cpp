#include "tools/analysis/fit/fatal_end.hpp"

#include <algorithm>

#include "models/jvm/causes.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::fit {
namespace {

bool is_forced_full_gc(const PauseRecord& pause) {
  return pause.is_full_gc() && pause.heap && cause::request_for(pause.cause) == cause::Request::full &&
         !pause.cause.starts_with("Heap ") && !pause.cause.starts_with("Metadata");
}

void end_with(Bytes allocation, StatisticalSpec& program) {
  constexpr Bytes largest_array = gib(8);
  constexpr Duration moment = milliseconds(100);
  constexpr double share = 0.98;
  const std::int64_t count = 1 + floor_div(allocation, largest_array);
  const Bytes array = align_up(allocation / count, mib(1));
  program.populations.push_back({.name = "failed-allocation",
                                 .lifetime = Lifetime::immortal,
                                 .shape = Shape::primitive_array,
                                 .size = array});
  WorkloadPhase phase{
      .duration = moment,
      .allocation_rate = {align_up((array * count + array / 20) / share / to_seconds(moment), mib(1)).real()},
      .shares = {{"failed-allocation", share}},
      .capacities = program.phases.back().capacities};
  program.phases.push_back(std::move(phase));
}

}  // namespace

bool ends_out_of_memory(const GcLog& log) {
  if (log.pauses.size() < 2) return false;
  const PauseRecord& last = log.pauses.back();
  const PauseRecord& before = log.pauses[log.pauses.size() - 2];
  constexpr double most_share_left = 0.05;  // of the run, for printing the error (a guess)
  return is_forced_full_gc(before) && is_forced_full_gc(last) &&
         last.heap->used.before <= before.heap->used.after &&
         log.end - last.end() < log.elapsed() * most_share_left;
}

void add_failed_allocation(const GcLog& log, Scenario& scenario) {
  if (!ends_out_of_memory(log)) return;
  scenario.fit.notes.emplace_back(
      "The log ends like that of a run that failed with an OutOfMemoryError. It does not show the allocation "
      "that failed, nor how much memory the program would have needed after it.");
  // More than was free, because the fitted live set may be less than the real one.
  const Scenario before = scenario;
  const Bytes heap = Jvm(scenario.jvm).size("MaxHeapSize");
  for (const double live_share : {0.85, 0.6, 0.3, 0.0}) {
    scenario = before;
    end_with(heap - log.pauses.back().heap->used.after * live_share,
             std::get<StatisticalSpec>(scenario.workload));
    if (summarize_run(scenario).outcome == Outcome::out_of_memory) return;
  }
}

}  // namespace heapcast::fit
