#pragma once

#include <vector>

#include "models/collectors/shenandoah/settings.hpp"
#include "sim/heap/heap.hpp"

namespace heapcast::shenandoah {

/// How the program's part of the free set is broken up. Both fragmentations lie in [0, 1].
struct FreeShape {
  int regions = 0;
  Bytes used;  ///< in those regions
  Bytes largest_hole;
  Bytes longest_empty_run;
  double internal_fragmentation = 0;
  double external_fragmentation = 0;
  Bytes largest_reserve_hole;
  Bytes reserve_used;
};

/// The regions that have room, split between the program and a reserve for the collector's copies.
/// Between rebuilds it only shrinks. Trash counts as free at once, but is usable only when recycled.
class FreeSet {
 public:
  FreeSet(Heap& heap, const Settings& settings);

  void rebuild();
  /// From now on with this reserve for young copies, and so many empty regions set aside for old ones.
  void rebuild_with(Bytes reserve, int old_spare);
  /// To the program.
  Bytes available() const { return available_; }
  Bytes reserved() const { return reserved_; }
  /// All that the program has taken or wasted since the run began.
  Bytes allocated() const { return allocated_; }
  FreeShape shape() const;

  // Each of these finds an open region or returns `no_region`. Fill it, then call `taken`.
  int region_for_buffers();
  int region_for_object(Bytes size);
  int region_for_copies();
  int region_for_old_copies();
  void taken(int index, Bytes bytes);
  /// Takes the lowest run of empty regions that holds `size`, and returns its start or `no_region`.
  int take_run(Bytes size);

  /// What the collector can still copy.
  Bytes copy_room() const;
  /// The old generation's: its spare regions, and the ends of those in use.
  Bytes old_room() const { return old_room_; }
  int old_spare() const { return old_spare_.size(); }
  /// Gives the program up to so many of them, and returns how many.
  int hand_back_old(int regions);
  /// Gives the program up to so many regions of the reserve, and returns their room.
  Bytes hand_back(int regions);

  /// The region stays in the heap's used bytes until it is recycled.
  void trash(int index);
  bool has_trash() const { return trash_.size() > 0; }
  void recycle_trash(Duration now);
  Duration empty_since(int index) const { return empty_since_[index]; }

 private:
  Bytes room_of(int index) const;
  /// Finds the usable and the empty ones among them.
  void sort_program_regions();
  void add_to_program(int index);
  void remove_from_program(int index);
  void move_to_program(int index);
  int first_of(const RegionSet& set) const { return upward_ ? set.lowest() : set.highest(); }
  int open(int index);
  void choose_direction();

  Heap& heap_;
  const Settings& settings_;
  RegionSet program_;
  RegionSet usable_;  ///< the program's regions that are not trash
  RegionSet empty_;   ///< those of them that are empty
  RegionSet reserve_;
  RegionSet trash_{heap_.size()};
  std::vector<Duration> empty_since_;
  Bytes available_;
  Bytes reserved_;
  Bytes allocated_;
  int buffer_region_ = no_region;  ///< stands for all the threads' open buffers
  bool upward_ = true;
  int searches_until_turn_ = 0;
  Bytes wanted_reserve_ = settings_.reserve;
  int wanted_old_spare_ = 0;
  RegionSet old_ends_{heap_.size()};
  RegionSet old_spare_{heap_.size()};
  Bytes old_room_;
};

}  // namespace heapcast::shenandoah
