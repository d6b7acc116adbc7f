#include "tools/collectors/parts/fit/scaling.hpp"

#include <algorithm>

namespace heapcast {
namespace {

void scale_share(StatisticalSpec& workload, Population& population, double factor) {
  population.share = std::min(1.0, population.share * factor);
  for (WorkloadPhase& phase : workload.phases) {
    const auto share = phase.shares.find(population.name);
    if (share != phase.shares.end()) share->second = std::min(1.0, share->second * factor);
  }
}

}  // namespace

void scale_pause_costs(Costs& costs, double factor) {
  for (Duration* cost : {&costs.pause_fixed, &costs.roots, &costs.per_region, &costs.copy_per_mib,
                         &costs.copy_per_million_objects, &costs.update_per_million_references,
                         &costs.scan_per_thousand_cards, &costs.merge_per_thousand_cards}) {
    *cost = *cost * factor;
  }
}

void scale_marking_costs(Costs& costs, double factor) {
  costs.mark_per_mib = costs.mark_per_mib * factor;
  costs.mark_per_million_objects = costs.mark_per_million_objects * factor;
}

void scale_time(StatisticalSpec& workload, double factor) {
  for (WorkloadPhase& phase : workload.phases) {
    phase.duration = phase.duration * factor;
    phase.allocation_rate.per_second /= factor;
  }
}

void scale_live_set(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (population.capacity) population.capacity = *population.capacity * factor;
    // No more can be alive than was ever kept.
    if (factor >= 1) continue;
    if (population.lifetime == Lifetime::immortal) scale_share(workload, population, factor);
    population.initial = population.initial * factor;
  }
  for (WorkloadPhase& phase : workload.phases) {
    for (auto& [name, capacity] : phase.capacities) capacity = capacity * factor;
  }
}

void scale_survival(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (population.mean && population.shape == Shape::objects) scale_share(workload, population, factor);
  }
}

void stretch_lifetimes(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (!population.mean || population.shape != Shape::objects) continue;
    std::visit([factor](auto& span) { span = span * factor; }, *population.mean);
    scale_share(workload, population, 1 / factor);
  }
}

}  // namespace heapcast
