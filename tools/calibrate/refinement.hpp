#pragma once

#include "tools/calibrate/calibrate.hpp"
#include "tools/calibrate/program_fit.hpp"

// Steps of a fit that run the scenario and hold it against the log.
namespace heapcast::fit {

/// Tries the settings that a log never states, and keeps one if it reproduces the log clearly better.
void search_unlogged_flags(Calibration& calibration);

/// Corrects a few overall factors for what the direct fit cannot see: page faults, contention, the cost of
/// marking, and the garbage that mixed pauses leave. No single pause is fitted.
void refine(Findings& findings, Calibration& calibration);

}  // namespace heapcast::fit
