#include "tools/collectors/parts/fit/scaling.hpp"

#include <algorithm>

#include "models/jvm/causes.hpp"

namespace heapcast {
namespace {

bool comes_singly(const Population& population) {
  return population.clump && population.size && *population.clump <= *population.size;
}

bool is_fleeting(const Population& population) {
  return population.mean && population.shape == Shape::objects && !comes_singly(population);
}

void scale_share(StatisticalSpec& workload, Population& population, double factor) {
  population.share = std::min(1.0, population.share * factor);
  for (WorkloadPhase& phase : workload.phases) {
    const auto share = phase.shares.find(population.name);
    if (share == phase.shares.end()) continue;
    double room = 1;
    for (const auto& [name, other] : phase.shares) room -= name == population.name ? 0 : other;
    share->second = std::min(std::max(room, share->second), share->second * factor);
  }
}

/// As much stays alive, unless that would take more than is allocated.
void stretch_lifetime(StatisticalSpec& workload, Population& population, double factor) {
  std::visit([factor](auto& span) { span = span * factor; }, *population.mean);
  scale_share(workload, population, 1 / factor);
}

}  // namespace

void scale_pause_costs(Costs& costs, double factor) {
  for (Duration* cost :
       {&costs.pause_fixed, &costs.roots, &costs.per_region, &costs.copy_per_mib,
        &costs.copy_per_million_objects, &costs.update_per_million_references, &costs.scan_per_thousand_cards,
        &costs.merge_per_thousand_cards, &costs.per_collected_gib}) {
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
    if (factor >= 1 || (population.shape != Shape::objects && !population.max_size)) continue;
    if (population.lifetime == Lifetime::immortal) scale_share(workload, population, factor);
    population.initial = population.initial * factor;
  }
  for (WorkloadPhase& phase : workload.phases) {
    for (auto& [name, capacity] : phase.capacities) capacity = capacity * factor;
  }
}

void scale_survival(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (is_fleeting(population)) scale_share(workload, population, factor);
  }
}

void stretch_lifetimes(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (is_fleeting(population)) stretch_lifetime(workload, population, factor);
  }
}

void stretch_shortest_lifetime(StatisticalSpec& workload, double factor) {
  const auto first = std::ranges::find_if(workload.populations, is_fleeting);
  if (first != workload.populations.end()) stretch_lifetime(workload, *first, factor);
}

void scale_turnover(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    const bool bounded = population.lifetime == Lifetime::cache || population.lifetime == Lifetime::queue;
    if (bounded && population.shape == Shape::objects) scale_share(workload, population, factor);
  }
}

void scale_stores(StatisticalSpec& workload, double factor) {
  workload.dirty_cards_per_mib *= factor;
  for (WorkloadPhase& phase : workload.phases) {
    if (phase.dirty_cards_per_mib) *phase.dirty_cards_per_mib *= factor;
  }
}

void scale_rare_objects(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (comes_singly(population)) scale_share(workload, population, factor);
  }
}

void stretch_lives_of_rare_objects(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (comes_singly(population) && population.mean)
      std::visit([factor](auto& span) { span = span * factor; }, *population.mean);
  }
}

void scale_clumps(StatisticalSpec& workload, double factor) {
  for (Population& population : workload.populations) {
    if (population.clump && !comes_singly(population))
      population.clump = std::clamp(*population.clump * factor, Bytes(256), mib(4));
  }
}

void scale_iteration_data(StatisticalSpec& workload, double factor) {
  const WorkloadPhase* asking = nullptr;
  for (std::size_t count = workload.phases.size(); count > 0; --count) {
    WorkloadPhase& phase = workload.phases[count - 1];
    if (!phase.then_collect.empty() && cause::request_for(phase.then_collect) == cause::Request::by_user)
      asking = &phase;
    if (asking == nullptr) continue;
    for (auto& [name, capacity] : phase.capacities) {
      const auto kept = asking->capacities.find(name);
      const Bytes left = kept == asking->capacities.end() ? Bytes() : kept->second;
      if (capacity > left) capacity = left + (capacity - left) * factor;
    }
  }
}

double fill_of_regions(double smallest, double largest) {
  const double mean = (smallest + largest) / 2;
  return mean / (mean + smallest);  // the last region is half empty
}

void scale_large_sizes(StatisticalSpec& workload, double factor) {
  constexpr double narrowest_mixture = 2.1;
  constexpr double widest_mixture = 128;
  for (Population& arrays : workload.populations) {
    if (!arrays.size || !arrays.max_size || *arrays.max_size < *arrays.size * narrowest_mixture) continue;
    const double smallest = arrays.size->real();
    const double before = fill_of_regions(smallest, arrays.max_size->real());
    arrays.max_size = std::clamp(*arrays.max_size * factor, *arrays.size * (narrowest_mixture + 0.1),
                                 *arrays.size * widest_mixture);
    const double volume = fill_of_regions(smallest, arrays.max_size->real()) / before;
    scale_share(workload, arrays, volume);
    arrays.initial = arrays.initial * volume;
    for (WorkloadPhase& phase : workload.phases) {
      if (const auto capacity = phase.capacities.find(arrays.name); capacity != phase.capacities.end())
        capacity->second = capacity->second * volume;
    }
  }
}

// A program can only add to either, so the less of the two is nearer to the machine.
double slowness_of(const Costs& costs) {
  const Costs defaults;
  return std::min(costs.pause_fixed / defaults.pause_fixed, costs.full_gc_fixed / defaults.full_gc_fixed);
}

}  // namespace heapcast
