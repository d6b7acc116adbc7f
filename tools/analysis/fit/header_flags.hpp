#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Adds the flags that the log lists to a scenario whose collector and heap are settled. It leaves out those
/// that the JVM chose by itself, so that they do not bind another JVM.
void follow_header_flags(const LogHeader& header, Calibration& calibration);

}  // namespace heapcast::fit
