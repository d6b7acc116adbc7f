#include "tools/collectors/g1/fit/refinement.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/work.hpp"
#include "sim/core/cpu_share.hpp"
#include "tools/collectors/g1/fit/other_costs.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr int refinement_rounds = 4;
// One round moves a factor by no more than this, and all rounds together a cost that was fitted directly.
constexpr double largest_step = 3;
constexpr double largest_correction = 1.8;
// Eager reclaim depends so much on when pauses fall that the log may show this share of a run's by chance.
constexpr double least_chance_eager_ratio = 0.6;
// Scanning old regions' cards takes at most this many times as long as merging them, in the recorded runs.
constexpr double most_scanning_to_merging = 40;
// Guesses: the failed evacuations that it takes to judge by, and the power of the share of regions that fail
// by which the data per visit has to fall.
constexpr int fewest_failures = 8;
constexpr double visit_exponent = 4;

/// A sum with its count.
struct Tally {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  double mean() const { return sum / count; }
};

/// Young pauses that show their phases, and in which nothing failed.
struct TimedPauses {
  Tally ms;
  Tally merging_ms;
  Tally from_old_mib;  ///< which only a run knows

  void add(const PauseRecord& pause) {
    if (pause.evacuation_failed || !pause.times) return;
    ms.add(to_ms(pause.duration));
    merging_ms.add(to_ms(pause.times->merge_heap_roots));
    if (pause.insight) from_old_mib.add(to_mib(pause.insight->copied - pause.insight->survivors));
  }
};

/// What is compared between a log and the runs.
struct Measures {
  Tally young_ms;
  double survivors_mib = 0;
  TimedPauses young_only;
  TimedPauses mixed;
  Tally full_ms;
  Tally marking_ms;
  Tally rebuild_ms;
  Tally cycle_ms;
  Tally eager_mib;
  Tally failed_share;  ///< of the young regions, in pauses that ran out of space
  double program_seconds = 0;
  double runs = 0;
  bool completed = true;

  void add_regions(const RegionCounts& regions, bool failed) {
    eager_mib.add(regions.humongous.before - regions.humongous.after);
    const double young = std::max(1, regions.eden.before + regions.survivor.before);
    if (failed) failed_share.add(std::max(0, regions.old.after - regions.old.before) / young);
  }

  void add(const GcLog& log) {
    const auto running_ms = [&](const auto& record) {
      return to_ms(record.duration - paused_between(log, record.start, record.end()));
    };
    for (const PauseRecord& pause : log.pauses) {
      if (is_young(pause.kind)) young_ms.add(to_ms(pause.duration));
      if (is_young(pause.kind)) (pause.kind == PauseKind::mixed ? mixed : young_only).add(pause);
      if (pause.insight) survivors_mib += to_mib(pause.insight->survivors);
      if (pause.kind == PauseKind::full) full_ms.add(to_ms(pause.duration));
      if (is_young(pause.kind) && pause.regions) add_regions(*pause.regions, pause.evacuation_failed);
    }
    for (const PhaseRecord& phase : log.phases) {
      if (phase.aborted) continue;
      if (phase.roles.has(Role::scans_roots)) marking_ms.sum += running_ms(phase);
      if (phase.roles.has(Role::marks)) marking_ms.add(running_ms(phase));
      if (phase.roles.has(Role::rebuilds_remembered_sets)) rebuild_ms.add(running_ms(phase));
    }
    for (const CycleRecord& cycle : log.cycles) {
      if (cycle.outcome == CycleOutcome::completed) cycle_ms.add(running_ms(cycle));
    }
    program_seconds += to_seconds(log.elapsed() - paused_between(log, log.program_start, log.end));
    ++runs;
  }
};

double ratio_of_means(const Tally& logged, const Tally& simulated) {
  if (logged.sum <= 0 || simulated.sum <= 0 || logged.count == 0 || simulated.count == 0) return 1;
  return std::clamp(logged.mean() / simulated.mean(), 1 / largest_step, largest_step);
}

/// All that a marking would have found alive, of which a census counts only the lasting part.
double whole_live_mib(const Census& census, const SurvivalFit& survival) {
  return census.live + survival.fleeting_live[census.interval] + archive_in_old_mib;
}

/// Halfway between the ratio of the totals and that of the time per unit of work. The first alone would
/// blame the costs for a run that copies more or less than the real one did.
double pause_ratio(const Measures& logged, const Measures& simulated, const Costs& costs) {
  if (simulated.young_ms.sum <= 0) return 1;
  const auto work_ms = [&](const Measures& measures) {
    return (to_ms(copying_work(costs, in_reference_objects(measures.survivors_mib))) +
            measures.young_ms.count * to_ms(costs.roots + costs.pause_fixed * 2)) /
           measures.runs;
  };
  const double of_totals = logged.young_ms.sum / (simulated.young_ms.sum / simulated.runs);
  return of_totals * std::sqrt(work_ms(simulated) / work_ms(logged));
}

Measures measure(const std::vector<Recording>& runs) {
  Measures measures;
  for (const Recording& run : runs) {
    measures.completed &= run.summary.outcome == Outcome::completed;
    measures.add(run.log);
  }
  return measures;
}

/// Reads the runs' own cycles as the log's were read, and returns how much more that finds than was alive.
/// It is the garbage that mixed pauses leave.
double census_excess(const std::vector<Recording>& runs, const Jvm& jvm) {
  std::vector<double> excesses;
  for (const Recording& run : runs) {
    if (run.log.cycles.empty()) continue;
    const History history = read_history(run.log, jvm);
    const SurvivalFit survival = fit_survival(history, static_cast<int>(jvm.integer("MaxTenuringThreshold")));
    const OldData old = read_old_data(history, survival, jvm.real("G1HeapWastePercent") / 100);
    for (const Census& census : old.tenured.censuses) {
      const auto cycle = std::ranges::lower_bound(
          run.log.cycles, history.intervals[census.interval].pause->end(), {}, &CycleRecord::start);
      if (!census.by_marking || cycle == run.log.cycles.end() || !cycle->live) continue;
      excesses.push_back(whole_live_mib(census, survival) - to_mib(*cycle->live - cycle->live_humongous));
    }
  }
  return excesses.empty() ? 0 : median(excesses);
}

std::vector<Census> less_excess(std::vector<Census> censuses, double excess) {
  constexpr double most_share = 0.3;
  for (Census& census : censuses) {
    // A cycle that frees nothing gives no reason to believe in garbage.
    const double most = std::min(most_share * census.live, census.freed);
    census.live -= std::clamp(excess, -most, most);
  }
  return censuses;
}

/// A first figure for the cost of marking, from the logged cycles and what they found alive. Runs alone can
/// mislead here: one whose marking is slow finishes only its quick cycles.
void fit_marking_directly(const Inversion& inversion, const Measures& logged, Scenario& scenario) {
  const Tally& time_ms = logged.marking_ms.count > 0 ? logged.marking_ms : logged.cycle_ms;
  Tally live_mib;
  for (const Census& census : inversion.old.tenured.censuses) {
    if (census.by_marking) live_mib.add(whole_live_mib(census, inversion.survival));
  }
  if (time_ms.count == 0 || time_ms.sum <= 0) return;
  if (live_mib.count == 0)
    live_mib.add(fit_pool(inversion.old.tenured).peak_live + mean(inversion.survival.fleeting_live) +
                 archive_in_old_mib);
  const CpuDemand demand{inversion.cpu.threads, inversion.cpu.idle, 1,
                         Jvm(scenario.jvm).real("ConcGCThreads")};
  const LiveData live = in_reference_objects(live_mib.mean());
  const double parts = logged.marking_ms.count > 0 ? 1 : 1 + scenario.costs.rebuild_share;
  const double work_ms = time_ms.mean() * share_cpus(scenario.jvm.cpus, demand).collector / parts;
  scale_marking_costs(scenario.costs, work_ms / std::max(1e-6, to_ms(marking_work(scenario.costs, live))));
}

/// What the logged mixed pauses take beyond the simulated ones is put down to cards that refer into old
/// regions, as far as the time to merge the heap roots bears that out.
void fit_old_cards(const Measures& logged, const Measures& simulated, Scenario& scenario) {
  if (logged.mixed.ms.count < 2 || logged.young_only.ms.count == 0 || simulated.mixed.from_old_mib.sum <= 0)
    return;
  Costs& costs = scenario.costs;
  const double parallelism = std::min<double>(Jvm(scenario.jvm).real("ParallelGCThreads"), scenario.jvm.cpus);
  const double copying_ms = simulated.mixed.from_old_mib.mean() * copy_ms_per_mib(costs) *
                            time_per_unit_of_work(costs, parallelism);
  const double missing_ms =
      logged.mixed.ms.mean() -
      simulated.mixed.ms.mean() * ratio_of_means(logged.young_only.ms, simulated.young_only.ms);
  const double most_ms =
      most_scanning_to_merging * (logged.mixed.merging_ms.mean() - logged.young_only.merging_ms.mean());
  const double cards_ms = std::min(old_cards_relative_to_copying(costs) * copying_ms + missing_ms, most_ms);
  set_old_cards(cards_ms / (copying_ms + 1e-9), costs);
}

/// The direct fit sees only young-only pauses, and failures mostly come in mixed ones.
void refine_visits(const Measures& logged, const Measures& simulated, Costs& costs) {
  if (logged.failed_share.count < fewest_failures) return;
  const double step = std::pow(ratio_of_means(logged.failed_share, simulated.failed_share), -visit_exponent);
  costs.live_data_per_visit = std::clamp(
      costs.live_data_per_visit * std::clamp(step, 1 / largest_step, largest_step), Bytes(128), mib(1));
}

/// Applies as much of `step` as keeps `total` within bounds, and returns that part.
double bounded_step(double& total, double step) {
  const double before = total;
  total = std::clamp(total * step, 1 / largest_correction, largest_correction);
  return total / before;
}

}  // namespace

void refine(Inversion& inversion, Calibration& calibration) {
  Scenario& scenario = calibration.scenario;
  Measures logged;
  logged.add(calibration.log);
  for (const double copied : inversion.survival.copied) logged.survivors_mib += copied;
  logged.program_seconds = 0;  // a gap in the log is not part of the program
  for (const Interval& interval : inversion.history.intervals)
    logged.program_seconds += to_seconds(interval.time);

  const std::vector<Census> as_read = inversion.old.tenured.censuses;
  fit_marking_directly(inversion, logged, scenario);
  double marking_factor = 1;
  double pause_factor = 1;
  double time_factor = 1;
  double live_factor = 1;
  for (int round = 0; round < refinement_rounds; ++round) {
    const std::vector<Recording> runs = record_runs(scenario, calibration.logged.collections);
    const Measures simulated = measure(runs);
    if (simulated.completed) {
      if (!as_read.empty() && round < refinement_rounds / 2)
        inversion.old.tenured.censuses = less_excess(as_read, census_excess(runs, Jvm(scenario.jvm)));
      Costs& costs = scenario.costs;
      if (round < refinement_rounds - 1) fit_old_cards(logged, simulated, scenario);
      refine_visits(logged, simulated, costs);
      const double pause_step =
          bounded_step(pause_factor, pause_ratio(logged, simulated, inversion.costs.costs));
      scale_pause_costs(costs, pause_step);
      if (logged.full_ms.count > 0)
        costs.full_gc_factor *= ratio_of_means(logged.full_ms, simulated.full_ms) / pause_step;
      const double marking_step =
          bounded_step(marking_factor, logged.marking_ms.count > 0
                                           ? ratio_of_means(logged.marking_ms, simulated.marking_ms)
                                           : ratio_of_means(logged.cycle_ms, simulated.cycle_ms));
      scale_marking_costs(costs, logged.cycle_ms.count == 0 ? pause_step : marking_step);
      if (logged.rebuild_ms.count > 0 && simulated.rebuild_ms.count > 0) {
        costs.rebuild_share *= ratio_of_means(logged.rebuild_ms, simulated.rebuild_ms) / marking_step;
      }
      bounded_step(time_factor, logged.program_seconds / (simulated.program_seconds / simulated.runs));
      const double eager = (logged.eager_mib.sum + 1) / (simulated.eager_mib.sum / simulated.runs + 1);
      if (eager < least_chance_eager_ratio || eager > 1)
        inversion.old.eager_share = std::min(1.0, inversion.old.eager_share * eager);
    } else {
      live_factor *= 0.85;  // the logged run did not run out of memory, so it held less
    }
    StatisticalSpec workload = describe_program(inversion);
    scale_time(workload, time_factor);
    scale_live_set(workload, live_factor);
    scenario.workload = std::move(workload);
  }
}

}  // namespace heapcast::fit
