#pragma once

#include <string_view>

#include "models/collectors/parts/generations/mark_compact.hpp"
#include "models/collectors/parts/generations/scavenger.hpp"
#include "sim/heap/tlabs.hpp"

namespace heapcast::generations {

/// What collectors share that stop the program for all their work, in two generations that lie side by side.
/// Each decides for itself when to collect what, and how large its spaces are.
class TwoGenerationCollector : public Collector {
 public:
  Bytes room() const final { return tlabs_.objects_in(heap_.eden.room()); }
  Bytes largest_ordinary_object() const override { return heap_.bounds.young.most / 4; }
  void allocate(const Batch& batch) final;
  void allocate(const LargeObject& object) override;
  void inherit(const Batch& batch, Bytes committed) final;
  void dirty_cards(double cards) final { heap_.cards.dirty(cards); }
  void load_classes(Bytes more) final;
  void drop_classes(Bytes metaspace) final { heap_.metaspace.drop(metaspace); }
  void request_collection(std::string_view cause) final;
  void describe(RunEnd& end) const final;

 protected:
  TwoGenerationCollector(Generations heap, const Jvm& jvm, const Scenario& scenario, const Registry& registry,
                         PrefixRule choose_prefix);

  /// For a request that does not fit into eden: collects as need be, and returns a space with room for it.
  /// Throws OutOfMemory.
  virtual HeapSpace& find_room(Bytes request) = 0;
  /// A young pause, or a Full GC where that is due.
  virtual void collect_young_or_all(std::string_view cause) = 0;
  virtual void collect_all(std::string_view cause, bool thorough) = 0;
  /// Gives an empty young generation this size, as at the start.
  virtual void begin_with_young(Bytes size) = 0;

  Generations& heap() { return heap_; }
  Scavenger& scavenger() { return scavenger_; }
  MarkCompact& compactor() { return compactor_; }
  Bytes tlab_size() const { return tlabs_.size(); }
  bool wants_reasons() const { return heap_.sim.audience().wants().reasons; }

  /// Eden or else the old generation, grown if need be. Null if neither has room.
  HeapSpace* space_with_room(Bytes request);
  void place(const LargeObject& object, HeapSpace& space);
  void end_pause(PauseRecord& pause);
  void size_tlabs();

 private:
  HeapSpace& find_room_or_give_up(Bytes request);

  Generations heap_;
  Scavenger scavenger_;
  MarkCompact compactor_;
  Tlabs tlabs_;
  bool explicit_is_disabled_;
  int futile_collections_ = 0;
};

}  // namespace heapcast::generations
