#include "tools/collectors/g1/fit/cost_fit.hpp"

#include "tools/collectors/g1/fit/other_costs.hpp"

namespace heapcast::fit {

CostFit fit_costs(const GcLog& log, const History& history, const SurvivalFit& survival, int cpus,
                  int workers) {
  constexpr double usual_old_cards_to_copying = 0.4;  // fitted to the recorded runs
  CostFit fit = fit_young_costs(history, survival, cpus, workers);
  fit_marking_pauses(log, fit.costs);
  fit_full_gcs(history, cpus, workers, fit.costs);
  set_old_cards(usual_old_cards_to_copying, fit.costs);
  fit.costs.live_data_per_visit = fit_live_data_per_visit(history, survival);
  return fit;
}

}  // namespace heapcast::fit
