#include "tools/analysis/fit/simulation_cost.hpp"

#include "models/collectors/registry.hpp"
#include "tools/analysis/summary/log_summary.hpp"

namespace heapcast::fit {

double regions_to_simulate(const GcLog& log, const Jvm& jvm) {
  // A cycle visits every region, even an empty one, which costs this much of filling it (from profiles).
  constexpr double cost_of_a_visit = 0.1;
  const Bytes visited = jvm.size("MaxHeapSize") * (cost_of_a_visit * static_cast<double>(log.cycles.size()));
  return (summarize_log(log).allocated.value_or(Bytes()) + visited) / model_of(jvm).region_size(jvm);
}

}  // namespace heapcast::fit
