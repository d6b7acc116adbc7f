#include "tools/collectors/g1/fit/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/core/input_error.hpp"
#include "tools/collectors/g1/fit/other_costs.hpp"
#include "tools/collectors/g1/fit/refinement.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {
namespace {

constexpr int fewest_young_pauses = 4;

Inversion invert_log(const GcLog& log, const Jvm& jvm, int cpus, std::optional<double> busy_cpus) {
  const auto workers = static_cast<int>(jvm.integer("ParallelGCThreads"));
  Inversion inversion{.history = read_history(log, jvm)};
  const auto fit_survival_and_costs = [&] {
    inversion.survival =
        fit_survival(inversion.history, static_cast<int>(jvm.integer("MaxTenuringThreshold")));
    inversion.costs = fit_costs(log, inversion.history, inversion.survival, cpus, workers);
  };
  fit_survival_and_costs();
  if (estimate_failed_pauses(inversion.history, inversion.costs.costs, cpus)) fit_survival_and_costs();
  fit_first_touch(log, jvm, cpus, inversion.costs.costs);
  inversion.old = read_old_data(inversion.history, inversion.survival, jvm.real("G1HeapWastePercent") / 100);
  inversion.cpu =
      fit_cpu_use(inversion.history, cpus, static_cast<int>(jvm.integer("ConcGCThreads")), busy_cpus);
  return inversion;
}

/// Whether a census covers most of the data that was tenured.
bool shows_live_set(const PoolHistory& pool) {
  double total = pool.initial;
  double counted = pool.censuses.empty() ? 0 : pool.initial;
  const auto last = std::find_if(pool.censuses.rbegin(), pool.censuses.rend(),
                                 [](const Census& c) { return !c.asked_for; });
  for (std::size_t i = 0; i < pool.inflow.size(); ++i) {
    total += pool.inflow[i];
    if (last != pool.censuses.rend() && i <= last->interval) counted += pool.inflow[i];
  }
  return last != pool.censuses.rend() && counted >= total / 2;
}

/// The spreads are guesses, checked by how often their ranges hold the recorded runs.
void state_spread(const GcLog& log, const Inversion& inversion, FitSpread& spread) {
  const History& history = inversion.history;
  spread.survival = history.has_ages ? 0.15 : history.has_regions ? 0.25 : 0.6;
  spread.live = shows_live_set(inversion.old.tenured) ? 0.08 : 0.35;
  spread.cost = history.has_regions ? 0.12 : 0.2;
  spread.concurrent_cost = log.cycles.empty() ? 0.5 : 0.2;
  spread.allocation_rate = 0.06;
}

void note_limits(const CalibrationOptions& options, const Inversion& inversion,
                 std::vector<std::string>& notes) {
  const History& history = inversion.history;
  if (!history.has_regions) {
    notes.emplace_back(
        "The log shows no survivors or humongous objects, so the ranges are wide; -Xlog:gc*,gc+age=trace "
        "would "
        "narrow them.");
  } else if (!history.has_ages) {
    notes.emplace_back(
        "The log has no age table, so lifetimes are less sure; -Xlog:gc*,gc+age=trace adds it.");
  }
  if (!shows_live_set(inversion.old.tenured)) {
    double most = 0;
    for (const Interval& each : history.intervals)
      most = std::max(most, each.old + each.survivors + each.humongous_after);
    notes.push_back(fmt::format(
        "No marking or Full GC shows the live set. It is at most {}; {} is assumed, so answers for smaller "
        "heaps are unsure.",
        human_size(mib(most)),
        human_size(
            mib(fit_pool(inversion.old.tenured).peak_live + fit_pool(inversion.old.humongous).peak_live))));
  }
  if (!options.busy_cpus) {
    notes.push_back(
        fmt::format("The CPUs that the program keeps busy are taken to be {:.2g}; --busy-cpus sets that.",
                    inversion.cpu.threads * (1 - inversion.cpu.idle)));
  }
  std::map<std::string, int> events;
  for (const Interval& interval : history.intervals) ++events[outside_cause(interval, history)];
  events.erase("");
  std::vector<std::string> named;
  named.reserve(events.size());
  for (const auto& [cause, count] : events) named.push_back(fmt::format("{} x {}", count, cause));
  if (!named.empty())
    notes.push_back(fmt::format("Kept as fixed events, whatever the flags: {}.", join(named, ", ")));
}

}  // namespace

void fit_g1(const CalibrationOptions& options, Calibration& calibration) {
  const GcLog& log = calibration.log;
  const auto young = std::ranges::count_if(
      log.pauses, [](const PauseRecord& pause) { return is_young(pause.kind) && pause.heap; });
  if (young < fewest_young_pauses) {
    throw InputError(fmt::format(
        "{}: too short to fit: it shows {} young collections, and a fit needs {}; log a longer run",
        join(log.files, ", "), young, fewest_young_pauses));
  }
  Scenario& scenario = calibration.scenario;
  Inversion inversion = invert_log(log, Jvm(scenario.jvm), scenario.jvm.cpus, options.busy_cpus);
  scenario.costs = inversion.costs.costs;
  scenario.workload = describe_program(inversion);
  if (!options.flags) search_unlogged_flags(calibration);
  refine(inversion, calibration);
  state_spread(log, inversion, scenario.fit);
  note_limits(options, inversion, scenario.fit.notes);
}

}  // namespace heapcast::fit
