#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/registry.hpp"
#include "tools/analysis/survival/survival_comparison.hpp"

namespace heapcast {

struct GcLog;

struct ComparisonRequest {
  std::vector<HeuristicChoice> predictors;
  int seeds = 1;  ///< from the scenario's on
  int jobs = 1;
  const Registry* registry = &Registry::built_in();
  const GcLog* log = nullptr;            ///< a real run of the same program
  std::function<void(double)> progress;  ///< told the share that is done, by one thread at a time
};

/// A name, with any parameters: `window_quantile:window=5:quantile=0.9`. Throws InputError.
HeuristicChoice parse_heuristic_choice(const std::string& text);
std::string label_of(const HeuristicChoice& choice);
/// The scenario's own, then all in the registry but those that are `hotspot` or each other by another name.
std::vector<HeuristicChoice> default_predictors(const Scenario& scenario, const Registry& registry);

/// Runs the scenario once with all predictors watching and once with each in control, for every seed.
/// Throws InputError unless the collector has survivor predictors.
SurvivalComparison compare_predictors(const Scenario& scenario, const ComparisonRequest& request);

}  // namespace heapcast
