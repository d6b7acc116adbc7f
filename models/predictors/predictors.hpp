#pragma once

#include <memory>

#include "models/registry.hpp"

// The built-in survivor predictors, each in a file of its own.
namespace heapcast {

/// With that JDK's way to start a new age, and the margin that the running JVM's flags give.
std::unique_ptr<SurvivorPredictor> make_hotspot_predictor(HeuristicSetup& setup, int jdk);
std::unique_ptr<SurvivorPredictor> make_last_value(HeuristicSetup& setup);
std::unique_ptr<SurvivorPredictor> make_window_quantile(HeuristicSetup& setup);
std::unique_ptr<SurvivorPredictor> make_fitted_curve(HeuristicSetup& setup);
std::unique_ptr<SurvivorPredictor> make_padded_average(HeuristicSetup& setup);
std::unique_ptr<SurvivorPredictor> make_oracle(HeuristicSetup& setup);

}  // namespace heapcast
