#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Runs the fitted scenario, and warns if that does not give what the log shows.
void check_reproduction(Calibration& calibration);

}  // namespace heapcast::fit
