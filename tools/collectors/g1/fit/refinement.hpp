#pragma once

#include "tools/collectors/g1/fit/cost_fit.hpp"
#include "tools/collectors/g1/fit/flag_search.hpp"
#include "tools/collectors/parts/fit/inversion/program_fit.hpp"

// Steps of a fit that run the scenario and hold it against the log.
namespace heapcast::fit {

/// Completes a first guess with the cost of marking, and with what the direct fit cannot see: the cards of
/// old regions, how many regions fail when space runs out, and the garbage that mixed pauses leave.
void refine(Inversion& inversion, Calibration& calibration);

}  // namespace heapcast::fit
