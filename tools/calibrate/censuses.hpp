#pragma once

#include "tools/calibrate/pool_fit.hpp"
#include "tools/calibrate/survival_fit.hpp"

namespace heapcast::fit {

/// What marking cycles and Full GCs show of the data that outlives young pauses.
struct OldData {
  PoolHistory tenured;
  PoolHistory humongous;
  /// Whether the garbage lay among live data, so that mixed pauses had to get it, and not Remark.
  bool scattered = false;
  /// Of the humongous objects, those that a young pause can free.
  double eager_share = 0;
};

/// `waste` is the garbage that mixed pauses may leave, as a share of the heap.
OldData read_old_data(const History& history, const SurvivalFit& survival, double waste);

}  // namespace heapcast::fit
