#include "tools/collectors/g1/fit/marking_fit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "models/jvm/metaspace.hpp"
#include "models/jvm/work.hpp"
#include "sim/core/cpu_share.hpp"
#include "tools/collectors/g1/fit/other_costs.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// How far the cost of marking lies from what each witness suggests, as log-normal sigmas. They are fitted to
// programs that were recorded under two collectors.
constexpr double error_of_machine = 0.55;
constexpr double error_of_copying = 0.2;
constexpr double error_per_worker = 0.06;  // on that, because how well they share the work is not known
constexpr double error_of_full_gcs = 0.2;
constexpr double error_of_cycles = 0.5;
// Guesses at the MiB of live data that cost as much as the fixed part of each.
constexpr double fixed_part_of_copying = 1.5;
constexpr double fixed_part_of_full_gc = 4;
constexpr double fixed_part_per_class_mib = 0.35;
constexpr double fixed_part_of_cycle = 20;

/// A factor on the default cost of marking.
struct Witness {
  double factor = 1;
  double error = 0;
};

double consensus(const std::vector<Witness>& witnesses) {
  double sum = 0;
  double weight = 0;
  for (const auto [factor, error] : witnesses) {
    sum += std::log(std::max(factor, 1e-3)) / (error * error);
    weight += 1 / (error * error);
  }
  return std::exp(sum / weight);
}

std::optional<Witness> full_gcs_of(const History& history, double factor) {
  std::vector<double> live;
  std::vector<double> classes;
  for (const Interval& interval : history.intervals) {
    if (!interval.is_full()) continue;
    live.push_back(interval.old);
    if (interval.pause->metaspace)
      classes.push_back(to_mib(metaspace_volume(*interval.pause->metaspace).after));
  }
  if (live.empty()) return std::nullopt;
  const double fixed = fixed_part_of_full_gc + fixed_part_per_class_mib * median(classes);
  return Witness{factor, std::hypot(error_of_full_gcs, fixed / (mean(live) + 0.01))};
}

/// What a cycle marks, on average.
double marked_mib(const Inversion& inversion) {
  std::vector<double> live;
  for (const Census& census : inversion.old.tenured.censuses) {
    if (census.by_marking) live.push_back(census.live + inversion.survival.fleeting_live[census.interval]);
  }
  if (live.empty())
    live.push_back(fit_pool(inversion.old.tenured).peak_live + mean(inversion.survival.fleeting_live));
  return mean(live) + archive_in_old_mib;
}

/// The time that a cycle marks for, without the pauses in it.
std::optional<double> marking_ms(const GcLog& log, const Costs& costs) {
  const auto running_ms = [&](const auto& record) {
    return to_ms(record.duration - paused_between(log, record.start, record.end()));
  };
  double total = 0;
  int markings = 0;
  for (const PhaseRecord& phase : log.phases) {
    if (phase.aborted || !(phase.roles.has(Role::scans_roots) || phase.roles.has(Role::marks))) continue;
    total += running_ms(phase);
    markings += phase.roles.has(Role::marks) ? 1 : 0;
  }
  if (markings > 0) return total / markings;
  std::vector<double> cycles;
  for (const CycleRecord& cycle : log.cycles) {
    if (cycle.outcome == CycleOutcome::completed) cycles.push_back(running_ms(cycle));
  }
  if (cycles.empty()) return std::nullopt;
  return mean(cycles) / (1 + costs.rebuild_share);
}

/// Its error is that of the reading alone.
std::optional<Witness> cycles_of(const Inversion& inversion, const Calibration& calibration) {
  const Scenario& scenario = calibration.scenario;
  const std::optional<double> time_ms = marking_ms(calibration.log, scenario.costs);
  if (!time_ms) return std::nullopt;
  const CpuDemand demand{inversion.cpu.threads, inversion.cpu.idle, 1,
                         Jvm(scenario.jvm).real("ConcGCThreads")};
  const double live = marked_mib(inversion);
  const double work_ms = *time_ms * share_cpus(scenario.jvm.cpus, demand).collector;
  return Witness{work_ms / to_ms(marking_work(Costs(), in_reference_objects(live))),
                 fixed_part_of_cycle / live};
}

}  // namespace

void fit_marking(const Inversion& inversion, Calibration& calibration) {
  Costs& costs = calibration.scenario.costs;
  const Costs defaults;
  const double copying = copy_ms_per_mib(costs) / copy_ms_per_mib(defaults);
  const JvmLaunch& launch = calibration.scenario.jvm;
  const double workers = std::min<double>(Jvm(launch).real("ParallelGCThreads"), launch.cpus);
  const double copied = median(inversion.survival.copied) + 0.01;
  std::vector<Witness> witnesses{
      {slowness_of(costs), error_of_machine},
      {copying, std::hypot(error_of_copying + error_per_worker * workers, fixed_part_of_copying / copied)}};
  if (const auto full_gcs = full_gcs_of(inversion.history, copying * costs.full_gc_factor))
    witnesses.push_back(*full_gcs);
  const std::optional<Witness> cycles = cycles_of(inversion, calibration);
  if (cycles) witnesses.push_back({cycles->factor, std::hypot(error_of_cycles, cycles->error)});

  const double marking = consensus(witnesses);
  // In the proportions of copying, because the fitted object sizes stand for the cost of that and of Full
  // GCs.
  const double to_copying =
      marking * to_ms(marking_work(defaults, in_reference_objects(1))) / copy_ms_per_mib(defaults);
  costs.mark_per_mib = defaults.copy_per_mib * to_copying;
  costs.mark_per_million_objects = defaults.copy_per_million_objects * to_copying;
  if (cycles)
    costs.cycle_marking_factor = consensus({{1, error_of_cycles}, {cycles->factor / marking, cycles->error}});
}

}  // namespace heapcast::fit
