#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Refines a first guess against its log and those of `options.also`, and gives the scenario its ensemble.
/// Throws InputError if a further log cannot be of the same program.
void fit_jointly(const CalibrationOptions& options, Calibration& calibration);

}  // namespace heapcast::fit
