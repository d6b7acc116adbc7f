#pragma once

#include "models/jvm/jvm.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

/// What it takes to simulate a logged run once, counted in regions filled. A million take about half a
/// second.
double regions_to_simulate(const GcLog& log, const Jvm& jvm);

}  // namespace heapcast::fit
