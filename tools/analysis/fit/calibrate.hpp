#pragma once
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast {

/// The release that wrote the log, or the likeliest one where it does not say.
int logged_jdk(const GcLog& log);

/// The part of a log between `from` and `to`. Throws InputError if that is nothing.
GcLog window_of(const GcLog& whole, const CalibrationOptions& options);

/// Fits a statistical workload and the machine's costs to a log. Throws InputError if the log is too short
/// or has no clock.
Calibration calibrate(const GcLog& log, const CalibrationOptions& options = {});

}  // namespace heapcast
