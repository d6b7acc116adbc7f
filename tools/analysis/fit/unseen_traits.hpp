#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Adds to a first guess what every program has and no log states: its object layout, and stragglers.
void add_unseen_traits(Scenario& scenario);

}  // namespace heapcast::fit
