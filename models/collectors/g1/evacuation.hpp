#pragma once

#include <span>
#include <vector>

#include "models/collectors/g1/state.hpp"
#include "models/collectors/parts/aging_copy.hpp"
#include "sim/heap/slice_pile.hpp"
#include "sim/workers/gang.hpp"
#include "sim/workers/scan_states.hpp"

namespace heapcast::g1 {

struct Plabs {
  PlabSizer survivor;
  PlabSizer old;
};

/// Moves the live data out of some regions: one increment of a young pause. First `trace`, which tells how
/// much work there is; then `copy`, once it is known how the workers share that work.
class Evacuation {
 public:
  /// The first `young` regions are the young ones, in the order of their young index.
  Evacuation(State& g1, std::span<const int> regions, int young, const SurvivorPlan& plan);

  /// What a young collection takes for live, which includes what only dead old objects refer to.
  LiveData trace();
  void copy(const std::vector<Shift>& shifts, const Plabs& plabs, ScanStateSet& states);

  /// The live data in the old regions.
  Bytes from_old() const { return copy_.from_old(); }
  /// The live data that an earlier pause copied to survivor regions.
  const LiveData& from_survivors() const { return copy_.from_survivors(); }
  /// The live young data that has this fate.
  Bytes young_with(FateId fate) const { return copy_.young_with(fate); }
  /// What was copied out of a region, or left in it, by its position in `regions`.
  Bytes left_in(std::size_t position) const { return copy_.left_in(position); }
  Bytes promoted() const { return copy_.promoted(); }
  /// The share of the data below the tenuring threshold that went to old for lack of survivor space.
  double overflow_share() const { return copy_.overflow_share(); }

 private:
  State& g1_;
  int survivor_regions_;
  AgingCopy copy_;
};

}  // namespace heapcast::g1
