#pragma once

#include <span>
#include <vector>

#include "models/collectors/g1/state.hpp"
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
  Bytes from_old() const { return from_old_; }
  /// The live data that an earlier pause copied to survivor regions.
  const LiveData& from_survivors() const { return from_survivors_; }
  /// The live young data that has this fate.
  Bytes young_with(FateId fate) const;
  /// What was copied out of a region, or left in it, by its position in `regions`.
  Bytes left_in(std::size_t position) const { return left_[position]; }
  Bytes promoted() const { return promoted_; }
  /// The share of the data below the tenuring threshold that went to old for lack of survivor space.
  double overflow_share() const { return overflow_share_; }

 private:
  /// Bytes of objects that each destination can take.
  struct Space {
    Bytes survivor;
    Bytes old;
  };

  PlabUsage usage_for(Bytes bytes, const PlabSizer& sizer, const Shift& shift) const;
  PlabUsage usage_of_all(Bytes bytes, const PlabSizer& sizer) const;
  Space find_space(const Plabs& plabs) const;
  void choose_failures(Bytes uncopied);
  void pile_up(SlicePile& aging, SlicePile& to_old);
  /// Takes out of `aging` what gets the last of the survivor space.
  SlicePile first_reached(SlicePile& aging, Bytes bytes) const;
  AgeTable fill_survivors(SlicePile& aging, Bytes bytes, Bytes footprint);
  /// What the last buffers leave `unused` lies at the end; the other waste is spread.
  void fill_old(SlicePile& pile, Bytes footprint, Bytes unused);
  void promote(Slice slice, SlicePile& to_old);
  void tell_workers(const AgeTable& ages, Space copied, const Plabs& plabs, ScanStateSet& states) const;

  State& g1_;
  Fates& fates_;
  std::span<const int> regions_;
  std::size_t young_;
  SurvivorPlan plan_;
  const std::vector<Shift>* shifts_ = nullptr;
  std::vector<Bytes> live_;  ///< by position in `regions_`
  std::vector<Bytes> left_;
  LiveData total_;
  LiveData from_survivors_;
  Bytes aging_;
  Bytes from_old_;
  Bytes promoted_;
  double overflow_share_ = 0;
};

}  // namespace heapcast::g1
