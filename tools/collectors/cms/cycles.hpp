#pragma once

#include "models/collectors/cms/replay.hpp"
#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::cms {

/// When the log's cycles began, and how long they took.
LoggedCycles cycles_in(const GcLog& log);

/// A sweep frees what was dead as its cycle began, and so shows how much old data was alive then.
void note_sweeps(const GcLog& log, fit::History& history);

}  // namespace heapcast::cms
