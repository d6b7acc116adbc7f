#pragma once

#include <vector>

#include "sim/simulation.hpp"

namespace heapcast {

/// Follows the young objects of each age from one marking to the next, wherever they are moved, to tell
/// observers how good a collector's census is. It does nothing unless one asks.
class CohortWatch {
 public:
  explicit CohortWatch(Simulation& simulation) : simulation_(simulation) {}

  /// When a marking of the young generation starts.
  void look();
  /// The collector takes `later[age + 1]` to be what is left of `earlier[age]`.
  void tell(int id, int threshold, const AgeTable& earlier, const AgeTable& later);

 private:
  Simulation& simulation_;
  std::vector<Slice> watched_;
  CensusRecord record_;
};

}  // namespace heapcast
