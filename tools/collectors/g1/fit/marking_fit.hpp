#pragma once

#include "tools/collectors/g1/fit/program_fit.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// The cost of marking, from all that the log shows of tracing.
void fit_marking(const Inversion& inversion, Calibration& calibration);

}  // namespace heapcast::fit
