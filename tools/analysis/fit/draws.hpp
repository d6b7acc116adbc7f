#pragma once

#include "models/scenario.hpp"

namespace heapcast {

/// One plausible program and machine, given how unsure the scenario's fit is, with a seed of its own. Draw 0
/// is the best fit. Each later pair of draws errs in opposite directions, and the first 16 cover each spread
/// evenly.
Scenario draw_scenario(const Scenario& scenario, int draw);

}  // namespace heapcast
