#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Fits the workload, the costs and their spread to a Shenandoah log. The scenario's `jvm` must be the logged
/// one. Throws InputError if the log shows too few collections.
void fit_shenandoah(const GcLog& log, const CalibrationOptions& options, Scenario& scenario);

}  // namespace heapcast::fit
