#pragma once

#include <string>

#include "tools/analysis/forecast/whatif.hpp"

namespace heapcast {

std::string whatif_text(const WhatIf& answer);
std::string whatif_json(const WhatIf& answer);

std::string validation_text(const Validation& validation);
std::string validation_json(const Validation& validation);

/// Adds the figure and its range to a row, as two cells.
void add_estimate(const Forecast& forecast, const Metric& metric, std::vector<std::string>& row);

}  // namespace heapcast
