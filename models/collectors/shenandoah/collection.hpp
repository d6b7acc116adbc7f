#pragma once

#include <vector>

#include "models/collectors/shenandoah/collection_set.hpp"
#include "models/collectors/shenandoah/runtime.hpp"
#include "sim/heap/slice_pile.hpp"

namespace heapcast::shenandoah {

/// What marking finds: all that was reachable when it began.
struct Marking {
  LiveData live;
  /// The part that the pacer hears of before marking ends.
  Bytes reported_early;
  /// Live humongous arrays of primitives, whose elements are never looked at.
  Bytes opaque;

  LiveData traced() const { return {live.bytes - opaque, live.objects, live.reference_arrays}; }
};

/// What a collection does to the heap, stage by stage. A concurrent cycle goes through the stages with the
/// program running in between, and a degenerated one finishes them in a pause. No time passes here.
class Collection {
 public:
  explicit Collection(Runtime& runtime) : runtime_(runtime), marked_(runtime.heap.size()) {}

  /// Records each region's top and its live bytes.
  const Marking& mark(int workers);
  const Marking& marking() const { return marking_; }

  /// Counts all that was allocated since as live, trashes the dead regions and chooses the collection set.
  void choose(int id);
  const CollectionSet& chosen() const { return chosen_; }
  /// In the collection set.
  const LiveData& to_copy() const { return to_copy_; }
  /// The objects whose references must be updated, weighted by how hard that is.
  const LiveData& to_update() const { return to_update_; }

  /// Copies regions until this share of the set's live bytes has moved. Returns false if one does not fit.
  bool evacuate(double share);
  double share_evacuated() const { return chosen_.live.positive() ? copied_ / chosen_.live : 1; }
  Bytes copied() const { return copied_; }

  /// Turns the collection set into trash.
  void release();
  /// Makes what is left of the collection set regular again.
  void abandon();

 private:
  GarbageSurvey survey_garbage();
  void place_copies(SlicePile& pile, Bytes& footprint, bool all);

  Runtime& runtime_;
  std::vector<LiveData> marked_;  ///< by region
  Marking marking_;
  CollectionSet chosen_;
  LiveData to_copy_;
  LiveData to_update_;
  std::size_t regions_evacuated_ = 0;
  Bytes copied_;
};

/// Empties a region into a pile, and counts what is reachable as copied.
void pile_up(Simulation& simulation, int index, SlicePile& pile);

}  // namespace heapcast::shenandoah
