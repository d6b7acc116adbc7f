#pragma once

#include "models/jvm/costs.hpp"
#include "tools/collectors/parts/fit/inversion/intervals.hpp"
#include "tools/collectors/parts/fit/inversion/young_costs.hpp"

// The costs that young-only pauses do not show. Each fit starts from those that they do.
namespace heapcast::fit {

void fit_marking_pauses(const GcLog& log, Costs& costs);

/// `workers` is for pauses that do not say.
void fit_full_gcs(const History& history, int cpus, int workers, Costs& costs);

/// Makes the cards that refer into old data cost this many times as much as copying it, within what recorded
/// programs show.
void set_old_cards(double times_copying, Costs& costs);
/// The converse.
double old_cards_relative_to_copying(const Costs& costs);

}  // namespace heapcast::fit
