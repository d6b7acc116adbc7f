#pragma once

#include "tools/collectors/parts/fit/inversion/pool_fit.hpp"
#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

namespace heapcast::fit {

/// What the JVM maps into the heap before the program begins, roughly.
constexpr double archive_in_old_mib = 1;

/// What marking cycles and Full GCs show of the data that outlives young pauses.
struct OldData {
  PoolHistory tenured;
  PoolHistory humongous;
  /// Whether the garbage lay among live data, so that mixed pauses had to get it, and not Remark.
  bool scattered = false;
  /// Of the humongous objects, those that a young pause can free.
  double eager_share = 0;
  /// Whether young pauses copied dead data too, because dead humongous arrays referred to it.
  bool held_by_arrays = false;
};

/// `waste` is the garbage that mixed pauses may leave, as a share of the heap.
OldData read_old_data(const History& history, const SurvivalFit& survival, double waste);

}  // namespace heapcast::fit
