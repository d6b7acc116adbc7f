#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "models/class_loading.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/slot.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// Lets shares that were rounded for reading add up to 1.
constexpr double share_sum_slack = 1e-6;

using PopulationsByName = std::map<std::string, const Population*>;

void check_workload_keys(const KMeansSpec& spec) {
  if (spec.clusters > spec.points) {
    throw KeyError("workload.clusters",
                   fmt::format("{} clusters need at least as many points", spec.clusters));
  }
  const std::vector<double>& shares = spec.cluster_shares;
  if (shares.empty()) return;
  if (std::ssize(shares) != spec.clusters) {
    throw KeyError("workload.cluster_shares", fmt::format("{} shares for {} clusters; give one per cluster",
                                                          shares.size(), spec.clusters));
  }
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (sum < 0.98 || sum > 1.02) {
    throw KeyError("workload.cluster_shares",
                   fmt::format("they add up to {}; make that 1", human_number(sum)));
  }
}

bool dies_by_age(const Population& population) {
  return population.lifetime == Lifetime::exponential || population.lifetime == Lifetime::fixed ||
         population.lifetime == Lifetime::lognormal;
}

bool takes_capacity(const Population& population) {
  return population.lifetime == Lifetime::cache || population.lifetime == Lifetime::queue;
}

void check_population_keys(const Population& population, const std::string& path) {
  if (population.name.empty()) throw KeyError(path + ".name", "a population needs a name");
  if (dies_by_age(population) && !population.mean) {
    throw KeyError(path, "this lifetime needs a `mean`: a size allocated, like 64m, or a duration, like 2s");
  }
  if (!dies_by_age(population) && population.mean) {
    throw KeyError(path + ".mean", "only exponential, fixed and lognormal lifetimes have a mean; remove it");
  }
  if (!takes_capacity(population) && population.capacity) {
    throw KeyError(path + ".capacity",
                   "only a cache or a queue has a capacity; remove it, or change `lifetime`");
  }
  if (population.shape != Shape::objects && !population.size)
    throw KeyError(path, "arrays need a `size`, like 4m");
  if (population.max_size && population.shape == Shape::objects) {
    throw KeyError(path + ".max_size", "only arrays have a range of sizes; set `shape`, or remove it");
  }
  if (population.max_size && population.max_size < population.size) {
    throw KeyError(path + ".max_size", "it must be at least `size`");
  }
}

const Population& named_population(const PopulationsByName& populations, const std::string& name,
                                   const std::string& path) {
  if (const auto found = populations.find(name); found != populations.end()) return *found->second;
  std::vector<std::string> names;
  for (const auto& entry : populations) names.push_back(entry.first);
  throw KeyError(path, unknown_name("population", name, names));
}

void check_holder(const Population& population, const std::string& path,
                  const PopulationsByName& populations) {
  if (population.held_by.empty()) return;
  if (named_population(populations, population.held_by, path).shape != Shape::reference_array)
    throw KeyError(path,
                   "only arrays of references hold other objects; name one with `shape: reference_array`");
}

void check_phase_keys(const WorkloadPhase& phase, const std::string& path,
                      const PopulationsByName& populations, double shares) {
  for (const auto& [name, share] : phase.shares) {
    shares += share - named_population(populations, name, fmt::format("{}.shares.{}", path, name)).share;
  }
  if (shares > 1 + share_sum_slack) {
    throw KeyError(
        phase.shares.empty() ? "workload.populations" : path + ".shares",
        fmt::format("the shares of all populations add up to {:.6g}; make that at most 1", shares));
  }
  for (const auto& entry : phase.capacities) {
    const std::string key = path + ".capacities." + entry.first;
    if (takes_capacity(named_population(populations, entry.first, key))) continue;
    throw KeyError(key, "only a cache or a queue has a capacity");
  }
  if (std::ranges::any_of(phase.then_collect, [](unsigned char letter) { return letter < ' '; })) {
    throw KeyError(
        path + ".then_collect",
        "a cause is printed within a line of the GC log; remove the line break or other control character");
  }
  if (!phase.bursts) return;
  if (!phase.bursts->duration.positive() || phase.bursts->duration > phase.bursts->every) {
    throw KeyError(path + ".bursts", "a burst's `duration` must be more than 0 and at most `every`");
  }
}

void check_workload_keys(const StatisticalSpec& spec) {
  if (spec.populations.size() > most_populations) {
    throw KeyError("workload.populations", fmt::format("there may be at most {}", most_populations));
  }
  if (spec.phases.empty() || spec.phases.size() > most_phases) {
    throw KeyError(
        "workload.phases",
        fmt::format("give from 1 to {} phases, each like {{duration: 1min, allocation_rate: 200m/s}}",
                    most_phases));
  }
  PopulationsByName populations;
  double shares = 0;
  for (std::size_t i = 0; i < spec.populations.size(); ++i) {
    const Population& population = spec.populations[i];
    const std::string path = fmt::format("workload.populations.{}", i);
    check_population_keys(population, path);
    if (!populations.emplace(population.name, &population).second) {
      throw KeyError(path + ".name",
                     fmt::format("{} names two populations; rename one", quote(population.name)));
    }
    shares += population.share;
  }
  for (std::size_t i = 0; i < spec.populations.size(); ++i)
    check_holder(spec.populations[i], fmt::format("workload.populations.{}.held_by", i), populations);
  double total_seconds = 0;
  for (std::size_t i = 0; i < spec.phases.size(); ++i) {
    check_phase_keys(spec.phases[i], fmt::format("workload.phases.{}", i), populations, shares);
    total_seconds += to_seconds(spec.phases[i].duration) * spec.repeat;
  }
  const auto takes_time = [](const WorkloadPhase& phase) { return phase.duration.positive(); };
  if (spec.length &&
      std::none_of(spec.phases.begin() + std::min<std::ptrdiff_t>(spec.repeat_from, std::ssize(spec.phases)),
                   spec.phases.end(), takes_time))
    throw KeyError("workload.repeat_from", "it leaves no phase that takes time; choose an earlier one");
  if (total_seconds <= 0 || total_seconds > to_seconds(longest_program)) {
    throw KeyError("workload.phases", fmt::format("with `repeat`, they must last more than 0 and at most {}",
                                                  format_duration(longest_program)));
  }
}

void check_request_keys(const RequestSpec& requests) {
  if (requests.rate.per_second <= 0) throw KeyError("requests.rate", "requests need a rate, like 6000/s");
  if (!requests.service_time.positive())
    throw KeyError("requests.service_time", "requests need a service time, like 2ms");
  if (requests.cpu_time > requests.service_time)
    throw KeyError("requests.cpu_time", "it must be at most the service time");
}

}  // namespace

void check_scenario(const Scenario& scenario) {
  if (scenario.requests) check_request_keys(*scenario.requests);
  std::visit([](const auto& spec) { check_workload_keys(spec); }, scenario.workload);
  try {
    if (!scenario.class_loaders.empty()) class_loaders_of(scenario);
  } catch (const LoaderError& error) {
    throw KeyError(error.path, error.what());
  }
}

}  // namespace heapcast
