#include "tools/collectors/parts/fit/objective.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::fit {

namespace {

// Of Student's t, whose heavy tails let a figure that the model cannot explain pull at no parameter.
constexpr double degrees_of_freedom = 4;
// Guesses at what is quick and still telling.
constexpr double regions_for_a_choice = 100e3;
constexpr int least_heaps_filled = 10;
constexpr double collections_wanted = 250;
constexpr int most_seeds = 4;

}  // namespace

Misses misses_of(const Observations& real, const Observations& simulated) {
  const double scale = (real.allocated + mib(1)) / (simulated.allocated + mib(1));
  Misses misses;
  for (const Observation& figure : real.figures) {
    std::optional<double>& miss = misses.emplace_back();
    if (const Observation* ours = simulated.find(figure.key))
      miss = std::log((ours->value * (figure.adds_up ? scale : 1) + figure.floor) /
                      (figure.value + figure.floor));
  }
  return misses;
}

double miss_cost(double errors) {
  return (degrees_of_freedom + 1) / 2 * std::log1p(errors * errors / degrees_of_freedom);
}

double miss_weight(double errors) {
  return (degrees_of_freedom + 1) / (degrees_of_freedom + errors * errors);
}

Bytes allocation_of(const StatisticalSpec& program) {
  Bytes total;
  for (const WorkloadPhase& phase : program.phases) total += phase.allocation_rate * phase.duration;
  return total;
}

Scenario beginning_of(const Scenario& scenario, Bytes volume) {
  Scenario beginning = scenario;
  std::vector<WorkloadPhase>& phases = std::get<StatisticalSpec>(beginning.workload).phases;
  Bytes allocated;
  auto last = phases.begin();
  for (; last + 1 != phases.end(); ++last) {
    allocated += last->allocation_rate * last->duration;
    if (allocated >= volume) break;
  }
  phases.erase(last + 1, phases.end());
  return beginning;
}

Bytes volume_of_regions(const Scenario& scenario, double regions) {
  const Jvm jvm(scenario.jvm);
  return std::max(model_of(jvm).region_size(jvm) * regions, jvm.size("MaxHeapSize") * least_heaps_filled);
}

Observations observe_run(const Scenario& scenario, Bytes volume) {
  const Recording run = record_run(beginning_of(scenario, volume));
  Observations seen = observe(run.log, volume);
  seen.completed = run.summary.outcome == Outcome::completed;
  return seen;
}

int seeds_for(const Observations& real) {
  double collections = 1;
  for (const std::string_view key : {"young pauses", "Full GCs", "cycles"})
    collections += real.find(key)->value;
  return static_cast<int>(std::clamp<double>(collections_wanted / collections, 1, most_seeds));
}

double misfit(const Scenario& scenario, const GcLog& log) {
  const Bytes volume = volume_of_regions(scenario, regions_for_a_choice);
  const Observations real = observe(log, volume);
  const int seeds = seeds_for(real);
  Scenario seeded = scenario;
  double cost = 0;
  for (int seed = 0; seed < seeds; ++seed, ++seeded.seed) {
    const Observations simulated = observe_run(seeded, volume);
    const Misses misses = misses_of(real, simulated);
    for (std::size_t i = 0; i < misses.size(); ++i)
      cost += miss_cost(misses[i].value_or(0) / real.figures[i].error);
    if (!simulated.completed) cost += cost_of_running_out;
  }
  return cost / seeds;
}

}  // namespace heapcast::fit
