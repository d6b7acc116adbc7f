#pragma once

#include "tools/collectors/g1/fit/flag_search.hpp"
#include "tools/collectors/g1/fit/program_fit.hpp"

// Steps of a fit that run the scenario and hold it against the log.
namespace heapcast::fit {

/// Corrects a few overall factors for what the direct fit cannot see: page faults, contention, the cost of
/// marking, and the garbage that mixed pauses leave. No single pause is fitted.
void refine(Inversion& inversion, Calibration& calibration);

}  // namespace heapcast::fit
