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
  AgeTable young_by_age{};  ///< with generations; an object is as old as it and its region together

  LiveData traced() const { return {live.bytes - opaque, live.objects, live.reference_arrays}; }
};

/// Objects on their way to the regions of one generation.
struct Copies {
  explicit Copies(const Fates& fates) : pile(fates) {}

  SlicePile pile;
  Bytes footprint;  ///< the pile, and what has died since it was marked but is copied all the same
};

class OldGeneration;

/// What a collection does to the heap, stage by stage. A concurrent cycle goes through the stages with the
/// program running in between, and a degenerated one finishes them in a pause. No time passes here.
class Collection {
 public:
  explicit Collection(Runtime& runtime) : runtime_(runtime), marked_(runtime.heap.size()) {}
  virtual ~Collection() = default;

  /// Records each region's top and its live bytes.
  virtual const Marking& mark(int workers);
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
  /// In place of `release`, where there was nothing to evacuate.
  virtual void close_early() {}
  /// The moving part of a Full GC.
  virtual void compact();

  /// Null without generations.
  virtual OldGeneration* old() { return nullptr; }
  /// For a region trace, while the collection is in this phase.
  virtual Activity activity(Activity::Phase phase) const { return {.global = phase}; }
  virtual void dirty_cards(double /*stores*/) {}
  /// The true CPU time of scanning the remembered set.
  virtual Duration scanning_work() const { return {}; }
  virtual Duration updating_work() const;

 protected:
  virtual CollectionSet select(int id, const GarbageSurvey& survey);
  /// Empties a region of the collection set, unless its objects do not fit.
  virtual bool move_out(int index, Copies& young, Copies& old);
  /// Once the collection set is trash.
  virtual void settle() { runtime_.free.rebuild(); }
  Runtime& runtime() const { return runtime_; }
  /// Allocated during marking.
  Bytes fresh() const { return fresh_; }

 private:
  GarbageSurvey survey_garbage();
  void place_copies(Copies& copies, Generation generation, bool all);

  Runtime& runtime_;
  std::vector<LiveData> marked_;  ///< by region
  Marking marking_;
  CollectionSet chosen_;
  LiveData to_copy_;
  LiveData to_update_;
  std::size_t regions_evacuated_ = 0;
  Bytes copied_;
  Bytes fresh_;
};

/// Counts the slice as promoted. From now on its dead objects may keep young ones alive.
inline void note_promotion(Simulation& simulation, const Slice& slice) {
  simulation.fates().note_tenured(slice.fate);
  simulation.costs_of(slice.site).promoted += slice.bytes;
}

/// Empties a region into a pile, and counts what is reachable as copied.
void pile_up(Simulation& simulation, int index, SlicePile& pile);

}  // namespace heapcast::shenandoah
