#include "tools/collectors/g1/fit/refinement.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/g1/jdk_traits.hpp"
#include "models/jvm/work.hpp"
#include "tools/collectors/g1/fit/history.hpp"
#include "tools/collectors/g1/fit/marking_fit.hpp"
#include "tools/collectors/g1/fit/other_costs.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr int refinement_rounds = 3;
constexpr double largest_step = 3;  // of a factor, in one round
// Scanning old regions' cards takes at most this many times as long as merging them, in the recorded runs.
constexpr double most_scanning_to_merging = 40;
constexpr int first_jdk_that_merges = 14;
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
  TimedPauses young_only;
  TimedPauses mixed;
  Tally failed_share;  ///< of the young regions, in pauses that ran out of space

  void add(const GcLog& log, Duration until = Duration::unlimited()) {
    for (const PauseRecord& pause : log.pauses) {
      if (!is_young(pause.kind) || pause.start > until) continue;
      (pause.kind == PauseKind::mixed ? mixed : young_only).add(pause);
      if (!pause.regions || !pause.evacuation_failed) continue;
      const RegionCounts& regions = *pause.regions;
      const double young = std::max(1, regions.eden.before + regions.survivor.before);
      failed_share.add(std::max(0, regions.old.after - regions.old.before) / young);
    }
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

/// What the logged mixed pauses take beyond the simulated ones is put down to cards that refer into old
/// regions, as far as the time to merge the heap roots bears that out.
void fit_old_cards(const Measures& logged, const Measures& simulated, Scenario& scenario) {
  if (logged.mixed.ms.count < 2 || logged.young_only.ms.count == 0 || simulated.mixed.from_old_mib.sum <= 0)
    return;
  Costs& costs = scenario.costs;
  const double parallelism = std::min<double>(Jvm(scenario.jvm).real("ParallelGCThreads"), scenario.jvm.cpus);
  const double copying_ms = simulated.mixed.from_old_mib.mean() * copy_ms_per_mib(costs) *
                            time_per_unit_of_work(costs, parallelism);
  const JdkTraits& traits = traits_of(Jvm(scenario.jvm).release().feature);
  const double missing_ms =
      (logged.mixed.ms.mean() -
       simulated.mixed.ms.mean() * ratio_of_means(logged.young_only.ms, simulated.young_only.ms)) /
      (traits.evacuation_factor * traits.old_card_factor);
  const bool logs_merging =
      logged.mixed.merging_ms.sum > 0 || Jvm(scenario.jvm).release().feature >= first_jdk_that_merges;
  const double most_ms =
      !logs_merging
          ? logged.mixed.ms.mean()
          : most_scanning_to_merging * (logged.mixed.merging_ms.mean() - logged.young_only.merging_ms.mean());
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

/// The beginning of a long program will do, as far as it takes to see enough of the pauses that are compared.
Bytes volume_to_compare(const Calibration& calibration) {
  constexpr double least_regions = 300e3;
  constexpr int enough_pauses = 100;  // a guess
  const GcLog& log = calibration.log;
  int young = 0;
  int young_needed = 0;
  int mixed = 0;
  int failed = 0;
  for (const PauseRecord& pause : log.pauses) {
    young += is_young(pause.kind) ? 1 : 0;
    if (pause.kind == PauseKind::mixed && ++mixed <= enough_pauses) young_needed = young;
    if (pause.evacuation_failed && ++failed >= fewest_failures && failed <= enough_pauses)
      young_needed = young;
  }
  const Bytes all = allocation_of(std::get<StatisticalSpec>(calibration.scenario.workload));
  const Bytes volume = std::max(volume_of_regions(calibration.scenario, least_regions),
                                all * (young_needed / std::max<double>(young, 1)));
  return volume * 1.5 < all ? volume : Bytes::unlimited();
}

/// On the log's clock: where its first `volume` has been allocated, as far as the phases tell.
Duration end_of_beginning(const Calibration& calibration, Bytes volume) {
  const auto length = [](const Scenario& scenario) {
    Duration sum;
    for (const WorkloadPhase& phase : std::get<StatisticalSpec>(scenario.workload).phases)
      sum += phase.duration;
    return sum;
  };
  const double share = length(beginning_of(calibration.scenario, volume)) / length(calibration.scenario);
  return share < 1 ? calibration.log.program_start + calibration.log.elapsed() * share
                   : Duration::unlimited();
}

}  // namespace

void refine(Inversion& inversion, Calibration& calibration) {
  fit_marking(inversion, calibration);
  Scenario& scenario = calibration.scenario;
  Measures logged;
  const Bytes volume = volume_to_compare(calibration);
  logged.add(calibration.log, end_of_beginning(calibration, volume));
  if (logged.mixed.ms.count == 0 && logged.failed_share.count == 0) return;

  const std::vector<Census> as_read = inversion.old.tenured.censuses;
  for (int round = 0; round < refinement_rounds; ++round) {
    const std::vector<Recording> runs =
        record_runs(beginning_of(scenario, volume), calibration.logged.collections);
    Measures simulated;
    for (const Recording& run : runs) {
      if (run.summary.outcome != Outcome::completed) return;
      simulated.add(run.log);
    }
    if (round + 1 < refinement_rounds)
      inversion.old.tenured.censuses = less_excess(as_read, census_excess(runs, Jvm(scenario.jvm)));
    fit_old_cards(logged, simulated, scenario);
    refine_visits(logged, simulated, scenario.costs);
    scenario.workload = describe_program(inversion);
  }
}

}  // namespace heapcast::fit
