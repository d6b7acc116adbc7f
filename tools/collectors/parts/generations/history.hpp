#pragma once

#include <functional>
#include <vector>

#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::generations {

/// The most garbage that a Full GC can have left in place. Each is asked about once, in order; the number is
/// 0 where the log does not show how many came before.
using DeadSpaceBound = std::function<Bytes(const PauseRecord& full_gc, std::int64_t number)>;

/// A young pause that only leads up to a Full GC becomes part of it, so that every pause ends a stretch of
/// the program.
GcLog with_preludes_joined(GcLog log);

/// For such a log, which must outlive the result. After a Full GC, `Interval::old` is what was alive.
fit::History read_generations(const GcLog& log, int workers, const DeadSpaceBound& most_dead_space);

}  // namespace heapcast::generations
