#pragma once

#include <string>

#include "tools/analysis/forecast/whatif.hpp"

namespace heapcast {

std::string whatif_text(const WhatIf& answer);
std::string whatif_json(const WhatIf& answer);

std::string validation_text(const Validation& validation);
std::string validation_json(const Validation& validation);

}  // namespace heapcast
