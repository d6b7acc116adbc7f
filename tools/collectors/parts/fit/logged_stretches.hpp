#pragma once

#include <functional>
#include <span>
#include <string>

#include "models/workloads/statistical_spec.hpp"
#include "sim/core/records.hpp"

namespace heapcast::fit {

/// The program from the start of one collection to the start of the next.
struct LoggedStretch {
  Duration time;  ///< its own
  Bytes allocated;
  Bytes barren;  ///< allocated into regions that the next marking found dead
  Bytes surviving;
  Change<Bytes> live;
  Bytes metaspace_loaded;
  Bytes metaspace_unloaded;
  std::string then_collect;

  void extend(const LoggedStretch& next) {
    time += next.time;
    allocated += next.allocated;
    barren += next.barren;
    surviving += next.surviving;
    live.after = next.live.after;
    metaspace_loaded += next.metaspace_loaded;
    metaspace_unloaded += next.metaspace_unloaded;
    then_collect = next.then_collect;
  }
};

/// How the live data dies. A log shows that only through the garbage that collections leave behind.
struct DeathPattern {
  double lasting_share = 0;  ///< of the least that is live from some time on: the part that never dies
  Lifetime order = Lifetime::cache;  ///< in which the rest of the old data dies
  /// Of the survivors that do not add to the live set: the share that displaces old data. The others die
  /// young.
  double turnover = 0.5;
  double survival = 1;  ///< on the survivors that collection sets suggest
};

/// A program whose allocation and live set follow the stretches. Survivors that die young live for
/// `short_life`.
StatisticalSpec workload_of(std::span<const LoggedStretch> logged, const DeathPattern& pattern,
                            Bytes short_life);

/// Clumps leave regions all garbage, so a log that shows none of those has none.
Bytes clump_in(std::span<const LoggedStretch> stretches);

/// Tries a few, one aspect at a time.
DeathPattern best_pattern(const std::function<double(const DeathPattern&)>& error_with);

}  // namespace heapcast::fit
