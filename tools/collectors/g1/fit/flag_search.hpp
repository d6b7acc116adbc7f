#pragma once

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Tries the settings that a log never states, and keeps one if it reproduces the log clearly better.
void search_unlogged_flags(Calibration& calibration);

}  // namespace heapcast::fit
