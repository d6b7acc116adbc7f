#pragma once

#include "models/jvm/costs.hpp"
#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

// What the pauses in which evacuation failed tell of the program.
namespace heapcast::fit {

/// Such a pause does not show its survivors, but its length and the space that it had do, roughly. Sets
/// `Interval::traced`, and returns whether there was such a pause.
bool estimate_failed_pauses(History& history, const Costs& costs, int cpus);

/// For `Costs::live_data_per_visit`, from the share of the regions that failed beside the share of the data
/// that found no room. The default counts as one such pause.
Bytes fit_live_data_per_visit(const History& history, const SurvivalFit& survival);

}  // namespace heapcast::fit
