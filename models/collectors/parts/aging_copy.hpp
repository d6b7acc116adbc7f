#pragma once

#include <span>
#include <vector>

#include "models/collectors/parts/copy_room.hpp"
#include "sim/heap/slice_pile.hpp"
#include "sim/simulation.hpp"
#include "sim/workers/gang.hpp"
#include "sim/workers/scan_states.hpp"

namespace heapcast {

struct CopySources {
  std::span<const int> regions;
  int young = 0;  ///< the first so many are the young ones, in the order of their young index
};

/// Who copies. Without a sizer, objects go straight to that destination and nothing is wasted.
struct CopyWorkers {
  std::span<const Shift> shifts;
  const PlabSizer* survivor_plabs = nullptr;
  const PlabSizer* old_plabs = nullptr;
};

/// What becomes of the objects for which there is no room.
struct CopyFailure {
  Random& random;             ///< chooses the regions that they lie in
  Bytes live_data_per_visit;  ///< how much of a region is copied before the object graph leads elsewhere
  bool turns_old = false;     ///< where they lie; otherwise they stay young, and keep their age
};

/// Moves the live data out of some regions: to a survivor space, one age older, or to old. First `trace`,
/// which tells how much work there is; then `copy`, once it is known how the workers share that work.
/// The collector then frees the regions in which nothing was left.
class AgingCopy {
 public:
  AgingCopy(Simulation& simulation, CopySources sources, int tenuring_threshold);

  /// What a young collection takes for live, which includes what only dead old objects refer to.
  /// `held_share` of the dead among earlier survivors is held so, because an overflow promoted their holders.
  LiveData trace(double held_share = 0);
  void copy(CopyRoom& room, const CopyWorkers& workers, const CopyFailure& failure, ScanStateSet& states);

  /// The live data in the old regions.
  Bytes from_old() const { return from_old_; }
  /// The live data that an earlier pause copied to the survivor space.
  const LiveData& from_survivors() const { return from_survivors_; }
  /// The live young data that has this fate. Ask between `trace` and `copy`.
  Bytes young_with(FateId fate) const;
  /// The live data that could not be copied out of a region, by its position among the sources.
  Bytes left_in(std::size_t position) const { return left_[position]; }
  Bytes promoted() const { return promoted_; }
  /// The share of the data below the tenuring threshold that went to old for lack of survivor space.
  double overflow_share() const { return overflow_share_; }

 private:
  PlabUsage usage_for(Bytes bytes, const PlabSizer* sizer, const Shift& shift) const;
  PlabUsage usage_of_all(Bytes bytes, const PlabSizer* sizer) const;
  CopyAmounts ask_for(const CopyRoom& room) const;
  bool stays_young(std::size_t position, const Slice& slice) const {
    return position < young_ && slice.age < threshold_;
  }
  /// What a young collection takes for live in a slice.
  Bytes kept_of(std::size_t position, const Slice& slice) const {
    return fates_.held_by_dead_objects(slice.fate) && position < young_ ? slice.bytes
                                                                        : fates_.reachable(slice);
  }
  SlicePile& pile_for(std::size_t position) { return position < young_ ? young_pile_ : old_pile_; }
  /// Leaves only the live data in the regions.
  void settle_in_place();
  /// Notes each region's part of the `survivors` that cannot fail.
  void share_out_safe(Bytes survivors);
  void choose_failures(Bytes uncopied, const CopyFailure& failure);
  /// Takes the safe part out of a region, and returns it.
  std::vector<Slice> take_safe(std::size_t position);
  /// Takes all out of a region but what failed, and returns it.
  std::vector<Slice> take_copied(std::size_t position, bool failures_turn_old);
  /// Piles up again, without what has to stay where it is.
  void leave_behind(Bytes uncopied, Bytes safe, const CopyFailure& failure);
  void sort_by_age(SlicePile& aging, SlicePile& to_old);
  /// Takes out of `aging` what gets the last of the survivor space.
  SlicePile first_reached(SlicePile& aging, Bytes bytes) const;
  AgeTable fill_survivors(CopyRoom& room, SlicePile& aging, Bytes bytes, Bytes footprint);
  /// What the last buffers leave `unused` lies at the end; the other waste is spread.
  void fill_old(CopyRoom& room, SlicePile& pile, Bytes footprint, Bytes unused);
  void promote(Slice slice, SlicePile& to_old);
  void tell_workers(const AgeTable& ages, CopyAmounts copied, ScanStateSet& states) const;

  Simulation& simulation_;
  Heap& heap_;
  Fates& fates_;
  std::span<const int> regions_;
  std::size_t young_;
  int threshold_;
  CopyWorkers workers_;
  std::vector<Bytes> live_;  ///< by position in `regions_`
  std::vector<Bytes> left_;
  std::vector<Bytes> safe_;       ///< empty unless the copy fails
  SlicePile young_pile_{fates_};  ///< all that is live in the young regions
  SlicePile old_pile_{fates_};
  LiveData total_;
  LiveData from_survivors_;
  Bytes aging_;
  Bytes from_old_;
  Bytes promoted_;
  double overflow_share_ = 0;
};

}  // namespace heapcast
