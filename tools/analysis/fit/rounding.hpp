#pragma once

#include "models/scenario.hpp"

namespace heapcast::fit {

/// Rounds a fitted scenario to the few digits that mean something, so that a person can read and edit it.
void round_figures(Scenario& scenario);

}  // namespace heapcast::fit
