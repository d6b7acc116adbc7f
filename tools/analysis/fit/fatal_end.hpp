#pragma once

#include "models/scenario.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

/// Whether the log stops just after two forced Full GCs with nothing allocated between them, which is a
/// JVM's last try before an OutOfMemoryError.
bool ends_out_of_memory(const GcLog& log);

/// No log shows the allocation that failed. If there was one, this ends the program with one that does not
/// fit.
void add_failed_allocation(const GcLog& log, Scenario& scenario);

}  // namespace heapcast::fit
