#include "models/simulate.hpp"

#include "models/class_loading.hpp"
#include "models/collectors/registry.hpp"
#include "models/registry.hpp"
#include "models/workloads/kmeans.hpp"
#include "models/workloads/resized_objects.hpp"
#include "models/workloads/statistical.hpp"
#include "sim/simulation.hpp"

namespace heapcast {
namespace {

Heap make_heap(const Jvm& jvm) {
  const Bytes region_size = model_of(jvm).region_size(jvm);
  const auto regions = static_cast<int>(floor_div(jvm.size("MaxHeapSize"), region_size));
  return {region_size, regions + model_of(jvm).spare_regions, jvm.enabled("AlwaysPreTouch")};
}

}  // namespace

std::unique_ptr<Workload> make_workload(const Scenario& scenario, const Jvm& jvm) {
  if (const auto* kmeans = std::get_if<KMeansSpec>(&scenario.workload)) {
    return make_kmeans(*kmeans, ObjectLayout::of(jvm), jvm.active_cpus(), scenario.seed);
  }
  return make_statistical(with_layout(std::get<StatisticalSpec>(scenario.workload), ObjectLayout::of(jvm)),
                          scenario.seed);
}

namespace {

RunEnd run_to_end(const Scenario& scenario, const std::vector<Observer*>& observers,
                  const SimulationOptions& options) {
  const Jvm jvm(scenario.jvm);
  const std::unique_ptr<Workload> workload = with_class_loading(make_workload(scenario, jvm), scenario);
  Simulation simulation({.seed = scenario.seed,
                         .cpus = static_cast<double>(scenario.jvm.cpus),
                         .first_touch_per_mib = scenario.costs.first_touch_per_mib,
                         .check_invariants = options.check_invariants,
                         .starvation = scenario.costs.starvation},
                        make_heap(jvm), *workload, observers);
  const Registry& registry = options.registry != nullptr ? *options.registry : Registry::built_in();
  return simulation.run(*model_of(jvm).make(simulation, jvm, scenario, registry));
}

}  // namespace

RunEnd simulate(const Scenario& scenario, const std::vector<Observer*>& observers,
                const SimulationOptions& options) {
  if (scenario.costs.starvation == 1) return run_to_end(scenario, observers, options);
  Scenario slowed = scenario;
  scale_all_costs(slowed, scenario.costs.starvation);
  return run_to_end(slowed, observers, options);
}

}  // namespace heapcast
