#include "tools/analysis/fit/logged_service.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

void adopt_logged_rss(Scenario& scenario, Bytes peak_rss) {
  if (scenario.other_memory.measured_rss == peak_rss && scenario.other_memory.size) return;
  const ResidentMemory resident = summarize_run(scenario).resident.value_or(ResidentMemory());
  const Bytes explained = resident.total() - resident.other;
  // The touched heap is only an estimate, so a measurement a little below it is no contradiction.
  constexpr double least_share = 0.8;
  if (peak_rss < explained * least_share) {
    throw InputError(
        fmt::format("{} is less than the {} that the heap, the collector and metaspace take alone; give the "
                    "peak of the logged "
                    "process, which is VmHWM in /proc/PID/status",
                    human_size(peak_rss), human_size(explained)));
  }
  scenario.other_memory = {align_up(std::max(peak_rss - explained, Bytes()), kib(1)), peak_rss};
}

void adopt_logged_quota(Scenario& scenario, double quota) {
  scenario.jvm.cpu_quota = quota;
  auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  // The logged times hold the program's throttling already, so it cannot have used more than the quota.
  if (program != nullptr) program->idle = std::max(program->idle, 1 - quota / program->threads);
}

}  // namespace heapcast
