#pragma once

#include "tools/analysis/fit/calibrate.hpp"

namespace heapcast::fit {

/// Sets `scenario.jvm` to how the logged JVM was started: what the user said, corrected and completed by
/// what `log` shows. Adds the disagreements to `warnings`, and the assumptions to the fit's notes.
void find_launch(const CalibrationOptions& options, Calibration& calibration);
/// The same launch alone, which spares a long log its copy.
JvmLaunch launch_of(const GcLog& log, const CalibrationOptions& options);

/// Where the log lists its flags, none is unknown, even if the user gave none.
CalibrationOptions with_header_flags(CalibrationOptions options, const GcLog& log);

}  // namespace heapcast::fit
