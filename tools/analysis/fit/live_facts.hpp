#pragma once

#include "tools/collectors/parts/diagnosis/live_trend.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

LiveTrend live_trend_of(const GcLog& log);
/// Keeps with a fit what its log shows of the live set, for advice and for time beyond the log.
void note_live_trend(const LiveTrend& trend, FitSpread& spread);

}  // namespace heapcast::fit
