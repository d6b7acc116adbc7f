#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// Fork/join K-means as in Renaissance's fj-kmeans. The defaults are that benchmark's.
struct KMeansSpec {
  std::int64_t points = 500'000;
  int dimensions = 5;
  int clusters = 5;
  /// One per cluster. If empty: the benchmark's own for five clusters, else equal shares.
  std::vector<double> cluster_shares;
  int iterations = 50;
  int loops = 4;
  int threads = 0;              ///< 0 for one per CPU
  int fork_threshold = 0;       ///< ranges shorter than this are leaves; 0 for the benchmark's rule
  bool presized_merge = false;  ///< a merge sizes its list up front instead of growing it
  double speed = 1;             ///< of the program's own work, relative to the machine of the default costs
};

}  // namespace heapcast
