#pragma once

#include <cstdint>
#include <vector>

#include "tools/analysis/sweep/journal.hpp"
#include "tools/analysis/sweep/plan.hpp"
#include "tools/analysis/sweep/sweep_result.hpp"

namespace heapcast {

/// Of at least one value; the intervals are Student's.
SeedMean estimate_mean(const std::vector<double>& values);

/// From the journal of a whole, finished sweep; `flags` and `on_front` are left unset.
PointResult read_point(const SweepPlan& plan, const Journal& journal, std::int64_t point);

struct SweepAnalysis {
  SweepResult result;
  std::vector<bool> on_front;  ///< for every point, also those that the result does not hold
};

SweepAnalysis analyse_sweep(const SweepPlan& plan, const Journal& journal, const Goal& goal);

}  // namespace heapcast
