#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Where the logged pauses took far longer than the CPU time that they got, splits the fitted costs into the
/// collector's work and `Costs::starvation`. The pauses stay as long as they were.
void separate_starvation(Calibration& calibration);

}  // namespace heapcast::fit
