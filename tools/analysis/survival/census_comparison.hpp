#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"

namespace heapcast {

/// How well a concurrent collector's census of the young generation tells survival, and the tenuring
/// thresholds that it leads to.
struct CensusComparison {
  /// The objects of one age, over all cycles. Shares are weighted by bytes.
  struct Age {
    int age = 0;
    Bytes mean_live;
    double estimated = 0;
    double simulated = 0;
    double promoted_share = 0;  ///< of the cycles, in which this age had reached the threshold
  };

  std::string title;
  int seeds = 0;
  std::int64_t cycles = 0;  ///< of all seeds
  double mean_threshold = 0;
  std::vector<Age> ages;  ///< those at which anything was alive

  /// The age below the threshold at which most bytes are misjudged; null if there is none.
  const Age* most_wrong() const;
};

/// For a collector that `takes_census`.
CensusComparison compare_census(const Scenario& scenario, int seeds, int jobs);

}  // namespace heapcast
