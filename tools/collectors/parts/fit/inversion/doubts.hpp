#pragma once

#include <string>
#include <vector>

#include "tools/collectors/parts/fit/calibration.hpp"
#include "tools/collectors/parts/fit/inversion/program_fit.hpp"

namespace heapcast::fit {

/// Throws InputError unless some collection shows the heap.
void require_collection(const GcLog& log);

void state_doubts(const Inversion& inversion, FitSpread& spread);
/// Says what the log left open. `logs_ages` is whether its collector can log an age table.
void note_limits(const CalibrationOptions& options, const Inversion& inversion, bool logs_ages,
                 std::vector<std::string>& notes);

}  // namespace heapcast::fit
