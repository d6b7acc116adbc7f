#pragma once

#include <string>
#include <vector>

#include "tools/analysis/forecast/forecast.hpp"

namespace heapcast {

/// The fullest that the heap is after a young pause; 0 if there is none.
Bytes most_after_gc(const GcLog& log);

/// In plain sentences: whether OutOfMemoryError, Full GCs and evacuation failures appear, go or stay, and
/// why. `was` is the real run if there is one, else the best fit's.
std::vector<std::string> explain_troubles(const Recording& was, const Forecast& will_be);

/// The same beside the simulation of the unchanged settings, so that the change gets no credit or blame for
/// what that misses.
std::vector<std::string> explain_troubles(const Recording& was, const Forecast& reproduced,
                                          const Forecast& will_be);

}  // namespace heapcast
