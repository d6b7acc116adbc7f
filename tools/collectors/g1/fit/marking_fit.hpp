#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"
#include "tools/collectors/parts/fit/inversion/program_fit.hpp"

namespace heapcast::fit {

/// The cost of marking, from all that the log shows of tracing.
void fit_marking(const Inversion& inversion, Calibration& calibration);

}  // namespace heapcast::fit
