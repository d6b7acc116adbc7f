#include "tools/analysis/fit/rounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::fit {
namespace {

constexpr double most_share_in_all = 0.99;

double rounded(double value, int digits = 3) {
  return parse_number(fmt::format("{:.{}e}", value, digits - 1));
}

/// To a whole number of the largest unit that leaves three digits.
Bytes rounded(Bytes size) {
  const Bytes unit = size >= mib(100) ? mib(1) : size >= kib(100) ? kib(1) : Bytes(1);
  return unit * std::llround(rounded(size / unit));
}

Duration rounded(Duration time) {
  return nanoseconds(rounded(time.real()));
}

void round_phase(WorkloadPhase& phase) {
  const Bytes total = phase.allocation_rate * phase.duration;
  phase.duration = std::max(rounded(phase.duration), microseconds(1));
  phase.allocation_rate = {
      rounded(std::min(Bytes::rounded((total / phase.duration).per_second), gib(1000))).real()};
  if (phase.dirty_cards_per_mib)
    phase.dirty_cards_per_mib = rounded(std::min(*phase.dirty_cards_per_mib, most_cards_per_mib), 2);
  double sum = 0;
  for (const auto& [name, share] : phase.shares) sum += share;
  for (auto& [name, share] : phase.shares) share = rounded(share / std::max(1.0, sum / most_share_in_all));
  for (auto& [name, capacity] : phase.capacities) capacity = rounded(capacity);
  for (Bytes* size : {&phase.metaspace_loaded, &phase.metaspace_unloaded})
    *size = kib(std::round(*size / kib(1)));
}

}  // namespace

void round_figures(Scenario& scenario) {
  Costs& costs = scenario.costs;
  costs.cards_per_old_mib = rounded(std::min(costs.cards_per_old_mib, most_cards_per_mib), 2);

  costs.rebuild_share = rounded(std::min(costs.rebuild_share, 100.0));
  costs.full_gc_factor = rounded(std::clamp(costs.full_gc_factor, 0.01, 100.0));

  costs.noise = rounded(costs.noise, 2);
  for (const CostSpec& cost : all_costs())
    std::visit([](auto* value) { *value = rounded(*value); }, cost.field(scenario));

  auto& workload = std::get<StatisticalSpec>(scenario.workload);
  workload.threads = rounded(workload.threads, 2);
  workload.idle = rounded(workload.idle, 2);
  workload.initial_garbage = rounded(std::max(workload.initial_garbage, Bytes()));
  for (Population& population : workload.populations) {
    if (population.mean) std::visit([](auto& span) { span = rounded(span); }, *population.mean);
    if (population.size) population.size = rounded(*population.size);
    if (population.max_size)
      population.max_size = std::max(rounded(*population.max_size * 0.995), *population.size);
    if (population.clump) population.clump = rounded(*population.clump);
    population.initial = rounded(population.initial);
    population.share = rounded(population.share);
  }
  std::ranges::for_each(workload.phases, round_phase);
  if (workload.layout) workload.layout->reference_share = rounded(workload.layout->reference_share, 2);

  FitSpread& fit = scenario.fit;
  for (double* sigma : {&fit.survival, &fit.live, &fit.cost, &fit.concurrent_cost, &fit.allocation_rate})
    *sigma = rounded(*sigma, 2);
  for (auto& [name, factors] : fit.ensemble) {
    for (double& factor : factors) factor = rounded(factor, 4);
  }
}

}  // namespace heapcast::fit
