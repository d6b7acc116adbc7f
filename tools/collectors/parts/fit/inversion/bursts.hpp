#pragma once

#include <vector>

#include "tools/collectors/parts/fit/inversion/stretches.hpp"

namespace heapcast::fit {

/// A log shows how much lasting data an interval brought, but not when. Where the interval next to it brought
/// far less, the data most likely came in a burst, as dense as the densest that the log shows. Such a stretch
/// is cut in three, with the burst towards the neighbour that has more. All totals stay as they are.
std::vector<Stretch> sharpen_bursts(const std::vector<Stretch>& stretches);

}  // namespace heapcast::fit
