#include "models/simulate.hpp"

#include "models/class_loading.hpp"
#include "models/collectors/g1/collector.hpp"
#include "models/collectors/shenandoah/collector.hpp"
#include "models/registry.hpp"
#include "models/workloads/kmeans.hpp"
#include "models/workloads/statistical.hpp"
#include "sim/simulation.hpp"

namespace heapcast {
namespace {

Heap make_heap(const Jvm& jvm) {
  const Bytes region_size =
      jvm.size(jvm.collector() == CollectorKind::g1 ? "G1HeapRegionSize" : "ShenandoahRegionSize");
  const auto regions = static_cast<int>(floor_div(jvm.size("MaxHeapSize"), region_size));
  return {region_size, regions, jvm.enabled("AlwaysPreTouch")};
}

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  if (jvm.collector() == CollectorKind::g1) return g1::make_collector(simulation, jvm, scenario, registry);
  return shenandoah::make_collector(simulation, jvm, scenario, registry);
}

}  // namespace

std::unique_ptr<Workload> make_workload(const Scenario& scenario, const Jvm& jvm) {
  if (const auto* kmeans = std::get_if<KMeansSpec>(&scenario.workload)) {
    return make_kmeans(*kmeans, ObjectLayout::of(jvm), jvm.active_cpus(), scenario.seed);
  }
  return make_statistical(std::get<StatisticalSpec>(scenario.workload), scenario.seed);
}

RunEnd simulate(const Scenario& scenario, const std::vector<Observer*>& observers,
                const SimulationOptions& options) {
  const Jvm jvm(scenario.jvm);
  const std::unique_ptr<Workload> workload = with_class_loading(make_workload(scenario, jvm), scenario);
  Simulation simulation({.seed = scenario.seed,
                         .cpus = static_cast<double>(scenario.jvm.cpus),
                         .first_touch_per_mib = scenario.costs.first_touch_per_mib,
                         .check_invariants = options.check_invariants},
                        make_heap(jvm), *workload, observers);
  const Registry& registry = options.registry != nullptr ? *options.registry : Registry::built_in();
  return simulation.run(*make_collector(simulation, jvm, scenario, registry));
}

}  // namespace heapcast
