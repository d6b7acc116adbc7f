#pragma once

#include <vector>

#include "models/collectors/g1/jdk_traits.hpp"
#include "sim/heap/heap.hpp"

namespace heapcast::g1 {

/// What G1 keeps about a region in use, beside what the heap does.
struct RegionNotes {
  Bytes marked;  ///< below the top at the start of marking
  bool archive = false;
  int holder_age = 0;  ///< not used
  /// Of a humongous object: G1 does not know what old objects refer to it, so no young pause can free it. A
  /// Full GC drops that knowledge, and the next marking cycle rebuilds it.
  bool holder_is_old = false;
};

/// Which regions are eden, survivor, old or humongous, and where the next one of each comes from:
/// young regions from the top of the heap, the others from the bottom.
class Regions {
 public:
  /// Commits the initial heap, and maps the class-data archive at the top.
  Regions(Heap& heap, Fates& fates, Bytes initial, const JdkTraits& traits);

  Bytes size() const { return heap_.region_size(); }
  int committed() const { return heap_.committed_regions(); }
  int free() const { return heap_.free().size(); }
  int available() const { return free() + heap_.uncommitted().size(); }
  /// Each in the order of allocation.
  const std::vector<int>& eden() const { return eden_; }
  const std::vector<int>& survivors() const { return survivors_; }
  const std::vector<int>& humongous_objects() const { return humongous_objects_; }
  int eden_count() const { return static_cast<int>(eden_.size()); }
  int survivor_count() const { return static_cast<int>(survivors_.size()); }
  int old_count() const { return old_; }
  int archive_count() const { return archive_; }
  int humongous_count() const { return humongous_; }
  /// What the marking threshold is held against.
  Bytes non_young() const { return size() * (old_ + archive_ + humongous_); }
  Bytes used_in(int region) const { return heap_[region].used; }
  RegionNotes& notes(int region) { return notes_[region]; }
  bool is_old(int region) const;

  /// `no_region` if none is free; eden never grows the heap.
  int take_eden();
  /// These commit a region if they must. One must be available.
  int take_survivor();
  int take_old();
  void open_old(int region);
  /// The start of a run for a humongous object, or `no_region`.
  int find_run(int length) const;
  /// After the object was placed.
  void add_humongous(int first);

  /// Empties both young lists. The result has the survivors first.
  std::vector<int> retire_young();
  /// For a retired young region, or an old one.
  void release(int region);
  void release_humongous(int first);
  /// A region that could not be evacuated stays, as an old one.
  void keep_as_old(int region);

  /// Each returns how many regions it could.
  int commit(int count);
  int uncommit(int count);

  /// The part-filled old region that the next pause goes on filling.
  int open_for_promotion = no_region;

 private:
  void map_archive(Fates& fates, const JdkTraits& traits);
  void ensure_free_region();

  Heap& heap_;
  std::vector<RegionNotes> notes_;
  std::vector<int> eden_;
  std::vector<int> survivors_;
  std::vector<int> humongous_objects_;
  int old_ = 0;
  int archive_ = 0;
  int humongous_ = 0;
};

}  // namespace heapcast::g1
