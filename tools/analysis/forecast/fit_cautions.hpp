#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"

namespace heapcast {

/// With a larger `FitSpread::live`, the log has not shown the live set.
constexpr double unsure_live_spread = 0.2;

/// What makes any answer from this scenario unsafe, the worst first: a leak, a poor reproduction of the log,
/// and guessed flags. A leak is followed under the scenario's own flags.
std::vector<std::string> fit_cautions(const Scenario& scenario, int jobs);

/// The scenario without the flags that its fit only guessed.
Scenario without_guessed_flags(Scenario scenario);

}  // namespace heapcast
