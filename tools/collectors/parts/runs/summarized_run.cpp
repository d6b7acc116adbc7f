#include "tools/collectors/parts/runs/summarized_run.hpp"

namespace heapcast {

Summary summarize_run(const Scenario& scenario, std::vector<Observer*> observers,
                      const SimulationOptions& options) {
  SummaryObserver summary(summary_context(scenario, Jvm(scenario.jvm)));
  observers.push_back(&summary);
  simulate(scenario, observers, options);
  return summary.summary();
}

Summary summarize_run(const Scenario& scenario) {
  return summarize_run(scenario, {});
}

}  // namespace heapcast
