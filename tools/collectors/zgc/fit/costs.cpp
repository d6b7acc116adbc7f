#include "tools/collectors/zgc/fit/costs.hpp"

#include <algorithm>
#include <vector>

#include "models/collectors/zgc/costs.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"
#include "tools/collectors/parts/fit/inversion/factors.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/collectors/zgc/logged_collection.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::zgc {

using fit::Equation;
using fit::in_reference_objects;

namespace {

// Guesses at how far the costs of marking stray from each other: the fixed part, classes, and live data.
const std::vector<double> marking_errors{0.5, 0.5, 1};
constexpr double widest_factor = 20;

/// Sums of what phases took, and of what they would at the present costs.
struct Ratio {
  Duration logged;
  Duration expected;

  double value() const {
    return logged.positive() && expected.positive()
               ? std::clamp(logged / expected, 1 / widest_factor, widest_factor)
               : 1;
  }
};

void fit_marking(const ZgcLog& logged, Costs& costs, ZgcCosts& own) {
  std::vector<Equation> equations;
  for (const LoggedCollection& each : logged.collections) {
    if (!each.has_tables) continue;
    const int workers = std::max(each.figures.workers, 1);
    const MarkingWork work = marking_cost(costs, own,
                                          {.live = in_reference_objects(to_mib(each.figures.live) + 0.5),
                                           .metaspace = each.figures.metaspace_committed,
                                           .young_alone = logged.generational && !each.old,
                                           .workers = workers});
    equations.push_back(
        {{to_ms(work.fixed), to_ms(work.roots), to_ms(work.tracing)}, to_ms(each.marking) * workers});
  }
  if (equations.empty()) return;
  const std::vector<double> factors = fit_factors(equations, marking_errors);
  own.marking_fixed = own.marking_fixed * factors[0];
  costs.full_gc_fixed = costs.full_gc_fixed * factors[1];
  costs.full_gc_per_class_mib = costs.full_gc_per_class_mib * factors[1];
  scale_marking_costs(costs, factors[2]);
  costs.copy_per_mib = costs.copy_per_mib * factors[2];
  costs.copy_per_million_objects = costs.copy_per_million_objects * factors[2];
  costs.noise = std::clamp(scatter_about(equations, factors), 0.05, 0.3);
}

}  // namespace

void fit_costs(const GcLog& log, Scenario& scenario) {
  const auto& logged = log.plug_ins.get<ZgcLog>();
  Costs& costs = scenario.costs;
  auto& own = scenario.plug_ins.get<ZgcCosts>();
  fit_marking(logged, costs, own);

  Ratio relocating;
  Ratio unloading;
  std::vector<double> selecting;
  for (const LoggedCollection& each : logged.collections) {
    if (!each.has_tables) continue;
    const Figures& figures = each.figures;
    const double moved =
        to_mib(figures.of(PageKind::small).relocated + figures.of(PageKind::medium).relocated) + 0.5;
    relocating.logged += each.relocating * std::max(figures.workers, 1);
    relocating.expected += copying_work(costs, in_reference_objects(moved)) * own.relocation_factor;
    selecting.push_back(each.selecting.real());
    if (!each.unloading.positive()) continue;
    unloading.logged += each.unloading;
    unloading.expected += class_work(costs, figures.metaspace_committed) * own.unloading_factor;
  }
  own.relocation_factor *= relocating.value();
  own.unloading_factor *= unloading.value();
  if (!selecting.empty()) own.selection = nanoseconds(quantile(selecting, 0.2));
  std::vector<double> pauses;
  pauses.reserve(log.pauses.size());
  for (const PauseRecord& pause : log.pauses) pauses.push_back(pause.duration.real());
  if (!pauses.empty()) own.pause = nanoseconds(median(pauses));
}

}  // namespace heapcast::zgc
