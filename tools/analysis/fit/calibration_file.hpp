#pragma once

#include <string>

#include "tools/analysis/fit/calibrate.hpp"

namespace heapcast {

/// The fitted scenario as YAML, with comments that say what each part stands for.
std::string write_calibration(const Calibration& calibration);

}  // namespace heapcast
