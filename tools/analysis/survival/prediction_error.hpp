#pragma once

#include <cstddef>
#include <vector>

#include "models/scenario.hpp"
#include "tools/analysis/survival/shadow_run.hpp"
#include "tools/analysis/survival/survival_comparison.hpp"

namespace heapcast {

/// The pauses of one phase of a workload, as indices from `first` up to `end`.
struct PauseRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// The phases in which the share of eden that survives differs by half or more from that of the phase before.
std::vector<PauseRange> phases_of_new_survival(const ShadowRun& run, const WorkloadSpec& workload);

/// Of the predictor with this index in each run.
PredictionError prediction_error(const std::vector<ShadowRun>& runs, std::size_t predictor,
                                 const WorkloadSpec& workload);

}  // namespace heapcast
