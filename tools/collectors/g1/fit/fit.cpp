#include "tools/collectors/g1/fit/fit.hpp"

#include "models/collectors/g1/jdk_traits.hpp"
#include "tools/collectors/g1/fit/cost_fit.hpp"
#include "tools/collectors/g1/fit/history.hpp"
#include "tools/collectors/g1/fit/other_costs.hpp"
#include "tools/collectors/g1/fit/refinement.hpp"
#include "tools/collectors/parts/fit/inversion/doubts.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"

namespace heapcast::fit {
namespace {

Inversion invert_log(const GcLog& log, const Jvm& jvm, int cpus, std::optional<double> busy_cpus) {
  const auto workers = static_cast<int>(jvm.integer("ParallelGCThreads"));
  Inversion inversion{.history = read_history(log, jvm)};
  const auto fit_survival_and_costs = [&](const History& history) {
    inversion.survival = fit_survival(history, static_cast<int>(jvm.integer("MaxTenuringThreshold")));
    inversion.costs = fit_costs(log, history, inversion.survival, cpus, workers);
  };
  // Failed pauses are judged by the costs, which the beginning of a long log tells well enough.
  const std::optional<History> beginning = beginning_if_long(inversion.history);
  fit_survival_and_costs(beginning ? *beginning : inversion.history);
  if (estimate_failed_pauses(inversion.history, inversion.costs.costs, cpus) || beginning)
    fit_survival_and_costs(inversion.history);
  fit_first_touch(log, jvm, cpus, inversion.costs.costs);
  inversion.old = read_old_data(inversion.history, inversion.survival, jvm.real("G1HeapWastePercent") / 100);
  inversion.cpu =
      fit_cpu_use(inversion.history, cpus, static_cast<int>(jvm.integer("ConcGCThreads")), busy_cpus);
  return inversion;
}

/// The costs are to hold for any release, and the model puts this one's factor on them again.
void take_out_release_factor(double factor, Costs& costs) {
  for (Duration* cost : {&costs.roots, &costs.copy_per_mib, &costs.copy_per_million_objects,
                         &costs.update_per_million_references, &costs.scan_per_thousand_cards})
    *cost = *cost / factor;
  scale_marking_costs(costs, 1 / factor);
  costs.full_gc_factor *= factor;
}

}  // namespace

void fit_g1(const CalibrationOptions& options, Calibration& calibration) {
  const GcLog& log = calibration.log;
  require_collection(log);
  Scenario& scenario = calibration.scenario;
  Inversion inversion = invert_log(log, Jvm(scenario.jvm), scenario.jvm.cpus, options.busy_cpus);
  take_out_release_factor(traits_of(Jvm(scenario.jvm).release().feature).evacuation_factor,
                          inversion.costs.costs);
  scenario.costs = inversion.costs.costs;
  scenario.workload = describe_program(inversion);
  if (!options.flags) search_unlogged_flags(calibration);
  refine(inversion, calibration);
  state_doubts(inversion, scenario.fit);
  note_limits(options, inversion, true, scenario.fit.notes);
}

}  // namespace heapcast::fit
