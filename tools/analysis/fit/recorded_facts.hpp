#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// With the flags that a recorded JVM was given, unless the options have flags.
[[nodiscard]] CalibrationOptions with_recorded_flags(CalibrationOptions options, Calibration& calibration);

/// Takes what only a Flight Recorder file tells: the allocation sites go into the scenario, and the CPUs that
/// the program keeps busy into the options, unless these have them. For a log it changes nothing.
[[nodiscard]] CalibrationOptions with_recorded_facts(CalibrationOptions options, Calibration& calibration);

/// After the fit: gives the scenario the recorded CPU quota, unless the options set the CPUs, and the memory
/// that the process held beside its heap.
void adopt_recorded_limits(const CalibrationOptions& options, Calibration& calibration);

}  // namespace heapcast::fit
