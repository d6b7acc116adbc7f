#pragma once

#include <vector>

#include "sim/heap/heap.hpp"

namespace heapcast {

/// A part of the heap whose capacity is in bytes, such as an eden or a generation. It takes empty regions as
/// it fills, and gives them back when it is emptied. Unless it is given a place, any region will do.
class HeapSpace {
 public:
  HeapSpace(Heap& heap, Generation generation, Bytes capacity)
      : heap_(&heap), generation_(generation), capacity_(capacity) {}

  /// How many regions a heap needs for `spaces` that are filled from the bottom up to `total` between them.
  /// Each may leave its top region part empty.
  static int regions_for(Bytes total, int spaces, Bytes region_size);

  Bytes capacity() const { return capacity_; }
  Bytes used() const { return used_; }
  Bytes room() const { return capacity_ - used_; }
  /// In the order in which they joined, which stands for the order of addresses.
  const std::vector<int>& regions() const { return regions_; }

  /// Throws std::logic_error if the space would be overfull, as all that follows does.
  void resize(Bytes capacity);
  void give_capacity(HeapSpace& receiver, Bytes bytes);

  /// From now on it fills the regions from this one upwards. A space that holds data cannot move.
  void place_at(int first_region);

  /// The region that the next bytes go into, opened if need be. Whoever fills it calls `note_filled`.
  int top_region();
  void note_filled(Bytes bytes);
  /// Lays a slice at the top, across regions if need be. The pieces of one object die together.
  void append(const Slice& slice, Lab lab);

  /// Takes in a region that is in use and in no space, with all it holds, as its top.
  void adopt(int region);
  /// Moves a region to another space where it lies, garbage included.
  void hand_over(int region, HeapSpace& receiver);
  void reclaim(int region);
  void reclaim_all() { reclaim_above(0); }
  /// Keeps only its lowest regions.
  void reclaim_above(std::size_t kept);

  /// Throws std::logic_error if the space and its regions disagree.
  void check() const;

 private:
  void remove(int region);

  Heap* heap_;
  Generation generation_;
  Bytes capacity_;
  Bytes used_;
  std::vector<int> regions_;
  int first_region_ = no_region;
};

}  // namespace heapcast
