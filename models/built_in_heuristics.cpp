#include "models/collectors/registry.hpp"
#include "models/predictors/predictors.hpp"
#include "models/predictors/survivor_predictor.hpp"
#include "models/registry.hpp"

namespace heapcast {
namespace {

void add_collectors_own(Catalog<SurvivorPredictor>& predictors) {
  predictors.add("hotspot", "the simulated collector's own predictor: a decaying mean, plus a safety margin",
                 [entries = predictors.entries()](HeuristicSetup& setup) {
                   const std::string_view own = model_of(setup.jvm()).own_predictor;
                   return entries.at(std::string(own.empty() ? "hotspot" : own)).make(setup);
                 });
}

Registry make_built_in_registry() {
  Registry all;
  all.survivor_predictors.add("last_value", "the survival rates of the last pause", make_last_value);
  all.survivor_predictors.add("window_quantile", "a quantile of the last few pauses", make_window_quantile);
  all.survivor_predictors.add("fitted_curve", "one falling curve, fitted across all ages", make_fitted_curve);
  all.survivor_predictors.add("oracle", "the true survival rates, which no JVM can know; for reference",
                              make_oracle);
  all.survivor_predictors.add("padded_average", "a decaying mean of the bytes, plus three deviations",
                              make_padded_average);
  for (const CollectorModel* model : all_collectors()) model->add_heuristics(all);
  add_collectors_own(all.survivor_predictors);
  return all;
}

}  // namespace

const Registry& Registry::built_in() {
  static const Registry registry = make_built_in_registry();
  return registry;
}

}  // namespace heapcast
