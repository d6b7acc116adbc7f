#pragma once

#include <vector>

#include "models/scenario.hpp"
#include "sim/core/cpu_share.hpp"
#include "tools/collectors/shenandoah/fit/history.hpp"

namespace heapcast::fit {

/// Who shared the CPUs during a logged cycle.
struct CycleLoad {
  double cpus = 1;
  double program_threads = 1;
  double program_idle = 0;
  int workers = 1;
  int pause_workers = 1;

  CpuRates rates(const Costs& costs) const {
    return share_cpus(cpus, {.program_threads = program_threads,
                             .program_idle = program_idle,
                             .program_slowdown = costs.shenandoah.cycle_slowdown,
                             .collector_threads = static_cast<double>(workers)});
  }
};

/// Scales the shared costs of marking and copying, so that they carry over to G1, and fits those that are
/// Shenandoah's alone. A cost that the log does not show keeps its default.
void fit_shenandoah_costs(const std::vector<ShenandoahCollection>& history, const CycleLoad& load,
                          int regions, Scenario& scenario);

/// After a fit to a G1 log: adjusts the costs that are Shenandoah's alone to what that log showed.
void derive_shenandoah_costs(Costs& costs);

/// No log shows what Shenandoah's barriers cost the program.
void assume_usual_barriers(ShenandoahCosts& costs);

/// Likewise: what Shenandoah spends on classes and code goes with what a Full GC does.
void derive_class_costs(Scenario& scenario);
/// For a log of Shenandoah itself, whose unloading is fitted already.
void derive_root_costs(Scenario& scenario);

}  // namespace heapcast::fit
