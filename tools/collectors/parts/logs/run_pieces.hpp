#pragma once

#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// Joins the runs that are pieces of one, as after `cat gc.log*`, which puts the newest file first.
void join_run_pieces(std::vector<GcLog>& runs);

}  // namespace heapcast
