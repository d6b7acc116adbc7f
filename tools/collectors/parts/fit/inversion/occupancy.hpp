#pragma once

#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::fit {

/// Splits the heap after each pause into survivors and old data, and so finds what each pause promoted. A log
/// rounds to whole MiB and whole regions, but old data cannot shrink between collections of it, which
/// narrows each figure by its neighbours.
void split_occupancy(History& history, int workers);

}  // namespace heapcast::fit
