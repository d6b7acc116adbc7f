#pragma once

#include <cstdint>
#include <vector>

#include "sim/heap/heap.hpp"

namespace heapcast {

/// What a marking takes for live.
enum class MarkFrom : std::uint8_t {
  roots,                 ///< what is reachable
  roots_and_old_objects  ///< also what only dead old objects refer to, as when young is marked alone
};

/// The markings of the young and the old generation, which start and end independently. Each finds what was
/// live when it started, and takes all that came later for live: allocated, copied or promoted in place.
/// Nothing else may write `Region::used_at_mark_start` in this heap.
class GenerationMarks {
 public:
  GenerationMarks(Heap& heap, Fates& fates) : heap_(&heap), fates_(&fates), regions_(heap.size()) {}

  /// Returns what there is to mark. Throws std::logic_error if that generation is being marked.
  LiveData start(Generation generation, MarkFrom from);
  /// Sets `Region::live` in the generation's regions, and returns the sum.
  /// Throws std::logic_error unless that generation is being marked.
  Bytes finish(Generation generation);
  /// Forgets the generation's marks, so that all of it counts as live.
  void abandon(Generation generation);
  bool in_progress(Generation generation) const { return generation == Generation::old ? old_ : young_; }

  /// Whether the latest marking of the region's generation saw it. It did not if the region was opened or
  /// came into the generation later.
  bool covers(int region) const;
  /// Nothing unless the region is covered. A humongous object counts whole, in its first region.
  LiveData marked_in(int region) const { return covers(region) ? regions_[region].marked : LiveData(); }
  /// The part of the region's used bytes that no marking has shown to be dead.
  Bytes live_in(int region) const;

 private:
  struct RegionMarks {
    Generation by = Generation::none;
    LiveData marked;
    Bytes garbage;
  };

  LiveData mark_slices(Region& region, MarkFrom from);
  void set_in_progress(Generation generation, bool value);

  Heap* heap_;
  Fates* fates_;
  std::vector<RegionMarks> regions_;
  bool young_ = false;
  bool old_ = false;
};

}  // namespace heapcast
