#pragma once

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::g1 {

/// JDK 8 logs the sizes of eden, the survivors and the heap. This turns them into counts of regions, and
/// estimates how much of the rest is humongous.
void count_regions_from_sizes(GcLog& log);

}  // namespace heapcast::g1
