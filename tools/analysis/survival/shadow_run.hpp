#pragma once

#include <vector>

#include "models/registry.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// Survival in eden at one young pause, in regions' worth of bytes.
struct ShadowPause {
  Duration time;
  double progress = 0;  ///< the share of the program that was done
  int eden = 0;
  double simulated = 0;
  std::vector<double> predicted;  ///< by predictor: what it would have told the young sizing
};

/// One run under the scenario's own predictor, while others hear all that it hears and decide nothing.
struct ShadowRun {
  struct Age {
    int pauses = 0;
    /// Rates, summed over those pauses.
    double simulated = 0;
    std::vector<double> predicted;
  };
  std::vector<ShadowPause> pauses;
  std::vector<Age> ages;
};

/// For G1. The run is the same as one without shadows.
ShadowRun run_with_shadows(const Scenario& scenario, const std::vector<HeuristicChoice>& predictors,
                           const Registry& registry, const std::vector<Observer*>& observers);

}  // namespace heapcast
