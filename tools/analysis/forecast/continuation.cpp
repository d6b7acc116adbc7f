#include "tools/analysis/forecast/continuation.hpp"

#include <algorithm>
#include <span>

#include "models/jvm/causes.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/formats/scenario/limits.hpp"

namespace heapcast {
namespace {

using Phases = std::vector<WorkloadPhase>;

constexpr std::string_view leak_name = "leak";
// How often a steady state fills the old generation, and the least and most that it fills the heap (guesses).
constexpr double old_fillings = 2;
constexpr double fewest_heap_fillings = 20;
constexpr double most_heap_fillings = 80;

bool is_fitted(const Scenario& scenario) {
  return scenario.fit.cost > 0;
}

bool is_bounded(const Population& population) {
  return population.lifetime == Lifetime::cache || population.lifetime == Lifetime::queue;
}

/// The later half of the allocation, in whole iterations if the program collects between them. It begins with
/// the phase before that, where the live set starts from.
Phases later_half(const StatisticalSpec& program) {
  Phases phases = program.phases;
  std::erase_if(phases,
                [](const WorkloadPhase& phase) { return phase.shares.contains("failed-allocation"); });
  Bytes left = fit::allocation_of({.phases = phases}) / 2;
  auto first = phases.begin();
  while (first + 2 < phases.end() && volume_of(*first) + volume_of(first[1]) < left)
    left -= volume_of(*first++);
  auto end = phases.end();
  if (std::count_if(first, end, ends_iteration) > 1) {
    first = std::find_if(first, end, ends_iteration);
    end = std::find_if(phases.rbegin(), phases.rend(), ends_iteration).base();
  }
  Phases half(first, end);
  if (half.size() == 1) half.push_back(half.front());
  return half;
}

/// Takes the rise out of a population's capacity, so that every pass ends where the log did.
void level_capacity(const Population& population, std::span<WorkloadPhase> half) {
  const auto capacity_in = [&](const WorkloadPhase& phase) {
    const auto own = phase.capacities.find(population.name);
    return own == phase.capacities.end() ? population.capacity.value_or(Bytes()) : own->second;
  };
  const Bytes rise = std::max(capacity_in(half.back()) - capacity_in(half.front()), Bytes());
  Bytes all(1);
  for (const WorkloadPhase& phase : half.subspan(1)) all += volume_of(phase);
  Bytes left = all;
  for (WorkloadPhase& phase : half.subspan(1)) {
    left -= volume_of(phase);
    phase.capacities[population.name] = capacity_in(phase) + rise * (left / all);
  }
}

/// What leaks was promoted in the log too, where it passed for old data that dies.
void add_leak(double share, const StatisticalSpec& program, WorkloadPhase& phase) {
  double owed = share;
  double room = 1;
  for (const Population& population : program.populations) {
    const auto own = phase.shares.find(population.name);
    if (own == phase.shares.end()) {
      room -= population.share;
      continue;
    }
    const double taken =
        is_bounded(population) && population.shape == Shape::objects ? std::min(owed, own->second) : 0;
    own->second -= taken;
    owed -= taken;
    room -= own->second;
  }
  phase.shares[std::string(leak_name)] = std::clamp(room, 0.0, share);
}

Phases steady_phases(const Scenario& scenario, StatisticalSpec& program) {
  Phases half = later_half(program);
  for (const Population& population : program.populations) {
    if (is_bounded(population)) level_capacity(population, half);
    if (population.lifetime != Lifetime::immortal) continue;
    for (WorkloadPhase& phase : half) phase.shares.erase(population.name);
  }
  half.erase(half.begin());
  for (WorkloadPhase& phase : half) {
    phase.metaspace_loaded = phase.metaspace_unloaded = {};
    if (!ends_iteration(phase) &&
        std::ranges::count(half, phase.then_collect, &WorkloadPhase::then_collect) < 2)
      phase.then_collect.clear();
    if (scenario.fit.leak > 0) add_leak(scenario.fit.leak, program, phase);
  }
  if (scenario.fit.leak > 0)
    program.populations.push_back({.name = std::string(leak_name), .lifetime = Lifetime::immortal});
  return half;
}

double promoted_share(const StatisticalSpec& program) {
  double promoted = 0;
  for (const WorkloadPhase& phase : program.phases) {
    for (const Population& population : program.populations) {
      const auto share = phase.shares.find(population.name);
      if (is_bounded(population) && share != phase.shares.end())
        promoted += share->second * volume_of(phase).real();
    }
  }
  return promoted / (fit::allocation_of(program).real() + 1);
}

void scale_population(Population& population, double factor, StatisticalSpec& program) {
  population.share *= factor;
  population.initial = population.initial * factor;
  if (population.capacity) population.capacity = *population.capacity * factor;
  for (WorkloadPhase& phase : program.phases) {
    if (const auto share = phase.shares.find(population.name); share != phase.shares.end())
      share->second *= factor;
    if (const auto held = phase.capacities.find(population.name); held != phase.capacities.end())
      held->second = held->second * factor;
  }
}

}  // namespace

Bytes volume_of(const WorkloadPhase& phase) {
  return phase.allocation_rate * phase.duration;
}

bool ends_iteration(const WorkloadPhase& phase) {
  return !phase.then_collect.empty() && cause::request_for(phase.then_collect) == cause::Request::by_user;
}

Duration length_of(const StatisticalSpec& program) {
  Duration pass;
  for (const WorkloadPhase& phase : program.phases) pass += phase.duration;
  return program.length.value_or(pass * program.repeat);
}

Scenario continued(Scenario scenario, Duration length) {
  auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr)
    throw InputError("--for is for a statistical workload; for K-means, set workload.loops");
  const bool repeats = program->length || program->repeat > 1;
  program->length = std::min(length, longest_program);
  if (repeats) return scenario;
  const auto takes_time = [](const WorkloadPhase& phase) { return phase.duration.positive(); };
  Phases again = is_fitted(scenario) ? steady_phases(scenario, *program) : Phases();
  if (std::ranges::none_of(again, takes_time)) {
    again = {*std::find_if(program->phases.rbegin(), program->phases.rend(), takes_time)};
    again.front().metaspace_loaded = again.front().metaspace_unloaded = {};
  }
  program->repeat_from = static_cast<int>(program->phases.size());
  program->phases.insert(program->phases.end(), again.begin(), again.end());
  return scenario;
}

Scenario in_steady_state(Scenario scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr || program->length || !is_fitted(scenario)) return scenario;
  const double fillings =
      std::clamp(old_fillings / (promoted_share(*program) + 1e-9), fewest_heap_fillings, most_heap_fillings);
  const double passes = fillings *
                        (Jvm(scenario.jvm).size("MaxHeapSize") / (fit::allocation_of(*program) + mib(1))) /
                        program->load;
  if (passes <= 1) return scenario;
  const Duration length =
      seconds(std::min(to_seconds(length_of(*program)) * passes, to_seconds(longest_program)));
  return continued(std::move(scenario), length);
}

Scenario with_traffic(Scenario scenario, double factor) {
  auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr) {
    std::get<KMeansSpec>(scenario.workload).speed *= factor;
    return scenario;
  }
  // More load alone shortens lifetimes and shares, so as to keep the live set. This undoes that.
  program->load *= factor;
  scenario.fit.leak = std::min(1.0, scenario.fit.leak * factor);
  for (Population& population : program->populations) {
    if (population.mean) {
      std::visit([factor](auto& span) { span = span * factor; }, *population.mean);
    } else if (is_fitted(scenario) && (is_bounded(population) || population.name == leak_name)) {
      scale_population(population, factor, *program);
    }
  }
  return scenario;
}

}  // namespace heapcast
