#pragma once

#include <functional>

#include "tools/analysis/sweep/journal.hpp"
#include "tools/analysis/sweep/plan.hpp"

namespace heapcast {

/// Simulates the runs that the journal lacks, and adds each as it ends. `progress` is told, by one thread
/// at a time, what share of those is done.
void finish_sweep(const SweepPlan& plan, Journal& journal, int jobs,
                  const std::function<void(double)>& progress = {});

}  // namespace heapcast
