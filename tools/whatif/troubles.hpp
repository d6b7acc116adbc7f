#pragma once

#include <string>
#include <vector>

#include "tools/whatif/forecast.hpp"

namespace heapcast {

/// In plain sentences: whether OutOfMemoryError, Full GCs and evacuation failures appear, go or stay, and
/// why. `was` is the real run if there is one, else the best fit's.
std::vector<std::string> explain_troubles(const Recording& was, const Forecast& will_be);

}  // namespace heapcast
