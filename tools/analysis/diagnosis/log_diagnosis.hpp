#pragma once

#include "tools/analysis/forecast/leak_outlook.hpp"
#include "tools/collectors/parts/diagnosis/evidence.hpp"
#include "tools/collectors/parts/diagnosis/finding.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast {

/// What is wrong in a real run.
struct LogDiagnosis {
  JvmLaunch launch;  ///< as given, or as far as the log shows it
  Summary summary;
  LiveTrend live;
  std::vector<html::Finding> findings;  ///< the gravest first; their flags have been tried
  std::optional<LeakOutlook> outlook;
};

/// Fits a stretch of the log only where there is a leak to follow, or advice against a trouble to try.
LogDiagnosis diagnose_log(const GcLog& log, const CalibrationOptions& options, bool may_simulate = true);

}  // namespace heapcast
