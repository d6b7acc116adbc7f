#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Fills in the scenario's workload, costs and fit from a G1 log. Its JVM is set already, and gets further
/// flags only if the user gave none.
void fit_g1(const CalibrationOptions& options, Calibration& calibration);

}  // namespace heapcast::fit
