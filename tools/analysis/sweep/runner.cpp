#include "tools/analysis/sweep/runner.hpp"

#include <mutex>

#include "sim/core/input_error.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/parallel.hpp"

namespace heapcast {
namespace {

RunFigures measure_planned_run(const SweepPlan& plan, std::int64_t run) {
  try {
    const Scenario scenario = plan.scenario_of(run);
    check_scenario(scenario);
    return measure_run(scenario);
  } catch (const InputError& error) {
    return {.status = RunStatus::refused, .note = error.what()};
  }
}

}  // namespace

void finish_sweep(const SweepPlan& plan, Journal& journal, int jobs,
                  const std::function<void(double)>& progress) {
  const std::int64_t at_start = journal.finished();
  std::mutex journal_mutex;
  parallel_for(journal.size(), jobs, [&](std::int64_t position) {
    const std::int64_t run = journal.shard().run_at(position);
    if (journal.has(run)) return;  // no other thread touches this run's entry
    const RunFigures figures = measure_planned_run(plan, run);
    const std::lock_guard lock(journal_mutex);
    journal.append(run, figures);
    if (!progress) return;
    progress(static_cast<double>(journal.finished() - at_start) /
             static_cast<double>(journal.size() - at_start));
  });
}

}  // namespace heapcast
