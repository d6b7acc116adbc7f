#include "tools/collectors/parts/generations/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/collectors/registry.hpp"
#include "models/jvm/metaspace.hpp"
#include "tools/collectors/parts/fit/inversion/doubts.hpp"
#include "tools/collectors/parts/fit/inversion/factors.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::generations {

using fit::Equation;
using fit::History;
using fit::Interval;

namespace {

// Guesses at how far a Full GC's costs stray from each other: the fixed part, live data, and the walk.
const std::vector<double> full_gc_errors{0.4, 1.5, 0.6};
constexpr std::size_t fewest_full_gcs_for_noise = 5;

/// The fit of young pauses takes their costs for the shared ones.
void take_out_own_factors(const History& history, const OwnCosts& own, Costs& costs) {
  fit::assume_usual_region_costs(costs);
  std::vector<double> pauses;
  for (const Interval& interval : history.intervals) {
    if (interval.is_young()) pauses.push_back(interval.pause->duration.real());
  }
  if (pauses.empty()) return;
  costs.pause_fixed = std::min(Costs().pause_fixed, nanoseconds(median(pauses)) / 4) / own.fixed_factor;
  costs.fixed_noise_factor = 1;
  costs.roots = costs.roots / own.roots_factor;
  for (Duration* cost :
       {&costs.copy_per_mib, &costs.copy_per_million_objects, &costs.update_per_million_references})
    *cost = *cost / own.copying_factor;
  scale_marking_costs(costs, 1 / own.copying_factor);
}

FullGcWork work_in(const PauseRecord& pause, double live_mib) {
  // Where old data is freed, half of what is alive is taken to lie above it.
  const Change<Bytes> old = pause.spaces ? pause.spaces->old : pause.heap->used;
  const double moved =
      old.after < old.before ? live_mib / 2 : std::min(live_mib, to_mib(old.after - old.before));
  return {.live = fit::in_reference_objects(live_mib),
          .moved = fit::in_reference_objects(moved),
          .used = pause.heap->used.before,
          .committed = pause.heap->committed,
          .metaspace = pause.metaspace ? metaspace_volume(*pause.metaspace).before : mib(1)};
}

template <class Part>
Equation equation_for(const FullGcCost& cost, Duration observed, Part part_of) {
  return {{to_ms(part_of(FullGcCost{.fixed = cost.fixed, .clearing = cost.clearing})),
           to_ms(part_of(FullGcCost{.live = cost.live, .moved = cost.moved})),
           to_ms(part_of(FullGcCost{.walking = cost.walking}))},
          to_ms(observed)};
}

/// Returns the factor on the walk.
double fit_full_gcs(const GcLog& log, const History& history, const OwnCosts& own, double parallelism,
                    Costs& costs) {
  std::vector<Equation> equations;
  std::vector<Equation> wholes;
  auto pause = log.pauses.begin();
  for (const Interval& interval : history.intervals) {
    if (!interval.is_full()) continue;
    // As it was logged, without the young pause before it.
    pause = std::find_if(pause, log.pauses.end(), [&](const PauseRecord& each) {
      return each.id == interval.pause->id && each.is_full_gc() && each.heap;
    });
    const FullGcCost cost = cost_of(work_in(*pause, interval.old), costs, own)
                                .elapsed(fit::time_per_unit_of_work(costs, parallelism));
    wholes.push_back(
        equation_for(cost, pause->duration, [](const FullGcCost& part) { return part.total(); }));
    if (!pause->full_gc_times) {
      equations.push_back(wholes.back());
      continue;
    }
    const Duration moving = std::min(pause->full_gc_times->moving, pause->duration);
    const auto moving_in = [&](const FullGcCost& part) { return part.phases(own).moving; };
    equations.push_back(equation_for(cost, moving, moving_in));
    equations.push_back(equation_for(cost, pause->duration - moving,
                                     [&](const FullGcCost& part) { return part.total() - moving_in(part); }));
  }
  if (wholes.empty()) return 1;

  const std::vector<double> factors = fit_factors(std::move(equations), full_gc_errors);
  costs.full_gc_fixed = costs.full_gc_fixed * factors[0];
  costs.full_gc_per_class_mib = costs.full_gc_per_class_mib * factors[0];
  costs.full_gc_factor *= factors[1];
  if (wholes.size() >= fewest_full_gcs_for_noise)
    costs.full_gc_noise_factor = scatter_about(wholes, factors) / costs.noise;
  return factors[2];
}

}  // namespace

double fit_generations(const CalibrationOptions& options, const FitAids& aids, Calibration& calibration) {
  fit::require_collection(calibration.log);
  Scenario& scenario = calibration.scenario;
  const Jvm jvm(scenario.jvm);
  const int cpus = scenario.jvm.cpus;
  const int workers = model_of(jvm).reads(*find_flag("ParallelGCThreads"))
                          ? static_cast<int>(jvm.integer("ParallelGCThreads"))
                          : 1;
  const GcLog joined = with_preludes_joined(calibration.log);
  fit::Inversion inversion{.history = read_generations(joined, workers, aids.most_dead_space)};
  aids.add_thresholds(inversion.history);
  const History& history = inversion.history;
  inversion.survival = fit_survival(history, static_cast<int>(jvm.integer("MaxTenuringThreshold")));
  inversion.costs = fit_young_costs(history, inversion.survival, cpus, workers);
  inversion.old = read_old_data(history, inversion.survival, 0);
  inversion.cpu = fit_cpu_use(history, cpus, 0, options.busy_cpus);

  Costs& costs = inversion.costs.costs;
  take_out_own_factors(history, aids.costs, costs);
  fit::fit_first_touch(calibration.log, jvm, cpus, costs);
  const double walk_factor =
      fit_full_gcs(calibration.log, history, aids.costs, std::min(workers, cpus), costs);
  scenario.costs = costs;
  scenario.workload = describe_program(inversion);
  state_doubts(inversion, scenario.fit);
  note_limits(options, inversion, aids.logs_ages, scenario.fit.notes);
  return walk_factor;
}

}  // namespace heapcast::generations
