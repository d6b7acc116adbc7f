#pragma once

#include <algorithm>

namespace heapcast {

/// Who wants the processors outside a pause.
struct CpuDemand {
  double program_threads = 0;    ///< runnable whenever the program is not idle
  double program_idle = 0;       ///< share of the program's own time that needs no CPU
  double program_slowdown = 1;   ///< from the collector's barriers
  double collector_threads = 0;  ///< of the concurrent jobs that run
};

struct CpuRates {
  double program = 0;    ///< the program's own time that passes per unit of elapsed time
  double collector = 0;  ///< CPUs that those jobs get between them
};

/// Every runnable thread gets an equal share, as under a fair scheduler.
constexpr CpuRates share_cpus(double cpus, const CpuDemand& demand) {
  const auto share_among = [cpus](double threads) { return threads > cpus ? cpus / threads : 1; };
  const double share_when_busy = share_among(demand.program_threads + demand.collector_threads);
  const double busy = (1 - demand.program_idle) * demand.program_slowdown / share_when_busy;
  const double elapsed = busy + demand.program_idle;
  const double mean_share =
      (busy * share_when_busy + demand.program_idle * share_among(demand.collector_threads)) / elapsed;
  return {.program = 1 / elapsed, .collector = demand.collector_threads * mean_share};
}

}  // namespace heapcast
