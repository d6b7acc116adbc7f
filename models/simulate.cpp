#include "models/simulate.hpp"

#include "models/class_loading.hpp"
#include "models/collectors/registry.hpp"
#include "models/registry.hpp"
#include "models/requests.hpp"
#include "models/workloads/kmeans.hpp"
#include "models/workloads/resized_objects.hpp"
#include "models/workloads/statistical.hpp"
#include "sim/core/cpu_quota.hpp"
#include "sim/requests/request_queue.hpp"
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
  StatisticalSpec program = with_layout(std::get<StatisticalSpec>(scenario.workload), ObjectLayout::of(jvm));
  if (scenario.requests) program = as_busy_as_requests(std::move(program), scenario);
  return make_statistical(program, scenario.seed);
}

namespace {

RunEnd run_to_end(const Scenario& scenario, const std::vector<Observer*>& observers,
                  const SimulationOptions& options) {
  const Jvm jvm(scenario.jvm);
  const std::unique_ptr<Workload> workload = with_class_loading(make_workload(scenario, jvm), scenario);
  const JvmLaunch& launch = scenario.jvm;
  const double cpus = launch.cpu_quota ? std::max(launch.cpus, launch.host_cpus) : launch.cpus;
  std::optional<CpuQuota> quota;
  if (launch.cpu_quota) quota.emplace(*launch.cpu_quota);
  std::optional<RequestQueue> requests;
  if (scenario.requests) requests.emplace(request_settings(scenario, cpus));
  Simulation simulation({.seed = scenario.seed,
                         .cpus = cpus,
                         .first_touch_per_mib = scenario.costs.first_touch_per_mib,
                         .check_invariants = options.check_invariants,
                         .starvation = scenario.costs.starvation,
                         .quota = quota ? &*quota : nullptr,
                         .requests = requests ? &*requests : nullptr},
                        make_heap(jvm), *workload, observers);
  const Registry& registry = options.registry != nullptr ? *options.registry : Registry::built_in();
  return simulation.run(*model_of(jvm).make(simulation, jvm, scenario, registry));
}

}  // namespace

RunEnd simulate(const Scenario& scenario, const std::vector<Observer*>& observers,
                const SimulationOptions& options) {
  if (scenario.costs.starvation == 1) return run_to_end(scenario, observers, options);
  Scenario slowed = scenario;
  // Starvation stands in for a quota that is not known.
  if (scenario.jvm.cpu_quota) slowed.costs.starvation = 1;
  scale_all_costs(slowed, slowed.costs.starvation);
  return run_to_end(slowed, observers, options);
}

}  // namespace heapcast
