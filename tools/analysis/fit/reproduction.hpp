#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Runs the fitted scenario, and warns if that does not give what the log shows.
void check_reproduction(Calibration& calibration);

/// How a run with these figures fails to reproduce the log; empty if it does not.
std::string misfit_of(const Summary& run, const Calibration& calibration);

}  // namespace heapcast::fit
