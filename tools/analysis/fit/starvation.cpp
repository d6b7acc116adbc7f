#include "tools/analysis/fit/starvation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "tools/analysis/summary/starved_pauses.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::fit {

void separate_starvation(Calibration& calibration) {
  const std::optional<StarvedPauses> starved = starved_pauses(calibration.log);
  if (!starved) return;
  Scenario& scenario = calibration.scenario;
  const Summary run = summarize_run(scenario);
  const double cpus_simulated = run.pause_cpu.value_or(Duration()) / (run.pause_total + Duration(1));
  constexpr double most = 1000;
  const double starvation = std::clamp(cpus_simulated / (starved->cpu / starved->real + 1 / most), 1.0, most);
  scale_all_costs(scenario, 1 / starvation);
  scenario.costs.starvation = starvation;
  calibration.warnings.push_back(starved->in_words());
}

}  // namespace heapcast::fit
