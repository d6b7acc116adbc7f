#pragma once

#include "models/collectors/parts/copy_room.hpp"
#include "sim/heap/heap_space.hpp"

namespace heapcast {

/// How the old space grows when a copy does not fit.
struct OldGrowth {
  Bytes limit;  ///< on its capacity
  Bytes step;
};

/// The room in a survivor space and an old space, neither of which can borrow from the other.
class SpaceRoom final : public CopyRoom {
 public:
  /// Throws std::logic_error unless the survivor space is empty and the step is positive.
  SpaceRoom(HeapSpace& survivors, HeapSpace& old, OldGrowth growth);

  Bytes survivor_capacity() const override { return survivors_.capacity(); }
  CopyAmounts grant(CopyAmounts wanted, Bytes survivor_footprint) const override;
  bool is_shared() const override { return false; }
  Bytes may_stay(CopyAmounts moving) const override { return moving.survivor; }
  Bytes survivor_room(CopyAmounts /*placed*/) const override { return survivors_.capacity(); }
  int open_survivor_region() override { return survivors_.top_region(); }
  void note_survivors(Bytes filled) override { survivors_.note_filled(filled); }
  Bytes old_room() const override;
  int old_region(Bytes remaining) override;
  void note_old(Bytes filled) override { old_.note_filled(filled); }

 private:
  HeapSpace& survivors_;
  HeapSpace& old_;
  OldGrowth growth_;
};

}  // namespace heapcast
