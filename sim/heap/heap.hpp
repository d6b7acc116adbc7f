#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/heap/fates.hpp"
#include "sim/heap/region.hpp"
#include "sim/heap/region_set.hpp"

namespace heapcast {

/// What is alive in some slices.
struct LiveData {
  Bytes bytes;
  double objects = 0;
  Bytes reference_arrays;  ///< the part of `bytes` that is all references

  void add(const Slice& slice, Bytes live) {
    bytes += live;
    objects += slice.objects_in(live);
    if (slice.shape == Shape::reference_array) reference_arrays += live;
  }
  LiveData& operator+=(const LiveData& other) {
    bytes += other.bytes;
    objects += other.objects;
    reference_arrays += other.reference_arrays;
    return *this;
  }
};

/// Regions of one size, and their totals. It has no policy: a collector says which region is used for what.
/// An illegal change of state, or filling a region past its end, throws std::logic_error.
class Heap {
 public:
  /// All regions start uncommitted. With `pre_touch`, committing a region also faults its pages in.
  Heap(Bytes region_size, int regions, bool pre_touch);

  Bytes region_size() const { return region_size_; }
  int size() const { return static_cast<int>(regions_.size()); }
  /// A collector may write a region's generation, age, liveness and slices; the rest goes through the heap.
  Region& operator[](int index) { return regions_[index]; }
  const Region& operator[](int index) const { return regions_[index]; }
  std::span<const Region> regions() const { return regions_; }

  Bytes used() const { return used_; }
  Bytes committed() const { return region_size_ * committed_regions(); }
  int committed_regions() const { return size() - uncommitted_.size(); }
  Bytes peak_used() const { return peak_used_; }
  Bytes peak_committed() const { return peak_committed_; }
  /// The most that was in regions that had been used or pre-touched since they were committed.
  Bytes peak_touched() const { return region_size_ * peak_touched_regions_; }
  Bytes room_in(int index) const { return region_size_ - regions_[index].used; }
  /// Empty and committed.
  const RegionSet& free() const { return free_; }
  const RegionSet& uncommitted() const { return uncommitted_; }
  /// The start of the lowest `length` adjacent empty regions, or `no_region`.
  int lowest_empty_run(int length, bool committed_only) const;

  void transition(int index, RegionState state);
  /// Takes an empty region into use.
  void open(int index, Generation generation, RegionState state = RegionState::regular);
  void fill(int index, Lab lab, Bytes bytes);
  /// Takes a run of empty regions for one object. If `padded`, the last one counts as full.
  void place_humongous(int first, const Slice& object, Generation generation, bool padded);
  int humongous_length(int first) const;
  /// Makes a region empty and committed, by way of trash.
  void reclaim(int index);

  /// The memory that was used for the first time since the last call. Its page faults take time.
  Bytes take_first_touches();

  LiveData reachable_in(int index, const Fates& fates) const;
  Bytes reachable(const Fates& fates) const;
  /// Throws std::logic_error if the regions do not add up.
  void check() const;

 private:
  [[noreturn]] static void refuse(int index, const char* what);
  void check_region(int index) const;
  void commit(int index, bool committed);
  void make_empty(int index);
  void set_touched(int index, bool touched);

  Bytes region_size_;
  bool pre_touch_;
  std::vector<Region> regions_;
  RegionSet free_;
  RegionSet uncommitted_;
  RegionSet touched_;
  Bytes used_;
  Bytes peak_used_;
  Bytes peak_committed_;
  Bytes first_touches_;
  int peak_touched_regions_ = 0;
};

// These run several times for every region that is filled, so they are inline.

[[gnu::always_inline]] inline void Heap::make_empty(int index) {
  Region& region = regions_[index];
  used_ -= region.used;
  region.state = RegionState::empty_committed;
  region.generation = Generation::none;
  region.age = 0;
  region.used = region.tlab = region.gclab = region.plab = region.shared = {};
  region.live = region.used_at_mark_start = {};
  region.slices.clear();
  free_.set(index, true);
}

[[gnu::always_inline]] inline void Heap::transition(int index, RegionState state) {
  using enum RegionState;
  const RegionState before = regions_[index].state;
  if (!is_legal_transition(before, state)) refuse(index, "illegal change of state");
  if (before == trash) return make_empty(index);
  regions_[index].state = state;
  if (before == empty_committed || state == empty_committed) free_.set(index, state == empty_committed);
  if (before == empty_uncommitted || state == empty_uncommitted) commit(index, before == empty_uncommitted);
}

[[gnu::always_inline]] inline void Heap::open(int index, Generation generation, RegionState state) {
  if (!regions_[index].empty()) refuse(index, "opened while in use");
  transition(index, state);
  regions_[index].generation = generation;
  if (touched_.contains(index)) return;
  set_touched(index, true);
  first_touches_ += region_size_;
}

inline void Heap::fill(int index, Lab lab, Bytes bytes) {
  Region& region = regions_[index];
  if (region.empty() || bytes < Bytes() || bytes > room_in(index)) refuse(index, "overfilled");
  region.used += bytes;
  region.filled_by(lab) += bytes;
  used_ += bytes;
  peak_used_ = std::max(peak_used_, used_);
}

inline void Heap::reclaim(int index) {
  const RegionState state = regions_[index].state;
  if (state != RegionState::trash && !is_legal_transition(state, RegionState::trash))
    refuse(index, "illegal change of state");
  make_empty(index);
}

}  // namespace heapcast
