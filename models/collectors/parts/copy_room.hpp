#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// Bytes of objects, by where a copy takes them.
struct CopyAmounts {
  Bytes survivor;
  Bytes old;

  Bytes total() const { return survivor + old; }
};

/// The room that a collector has for one copy. The calls come in the order of their declaration.
class CopyRoom {
 public:
  virtual ~CopyRoom() = default;

  virtual Bytes survivor_capacity() const = 0;
  /// How much can be copied; the rest stays where it is. The survivors that are `wanted` fit their capacity,
  /// and would take `survivor_footprint` with the waste of their buffers.
  virtual CopyAmounts grant(CopyAmounts wanted, Bytes survivor_footprint) const = 0;
  /// Whether old data can take the survivors' room. If not, the survivors that are granted never fail.
  virtual bool is_shared() const = 0;
  /// How many of the survivors may stay young, now that it is known what moves. The others go to old.
  virtual Bytes may_stay(CopyAmounts moving) const = 0;
  /// The most that the survivors may take, waste included.
  virtual Bytes survivor_room(CopyAmounts placed) const = 0;

  /// An empty young region, taken into use.
  virtual int open_survivor_region() = 0;
  virtual void note_survivors(Bytes filled) = 0;

  /// The most that can still go to old, waste included.
  virtual Bytes old_room() const = 0;
  /// An old region with room for the next of the `remaining` bytes, which are within `old_room`.
  virtual int old_region(Bytes remaining) = 0;
  virtual void note_old(Bytes filled) = 0;
};

}  // namespace heapcast
