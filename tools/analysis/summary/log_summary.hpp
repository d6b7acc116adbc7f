#pragma once

#include <optional>

#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// Tells the observer of the log's pauses, phases and cycles, in the order in which they ended.
void replay_log(const GcLog& log, Observer& observer);

/// The headline figures of a real run. A log does not show the pause goal.
Summary summarize_log(const GcLog& log, std::optional<Duration> pause_goal = {});

}  // namespace heapcast
