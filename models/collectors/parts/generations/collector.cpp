#include "models/collectors/parts/generations/collector.hpp"

#include <algorithm>
#include <utility>

#include "models/jvm/causes.hpp"
#include "models/jvm/tlab_settings.hpp"

namespace heapcast::generations {

namespace {

// Guesses. A real JVM may thrash on where a run ends after so many Full GCs in a row that leave so little
// free.
constexpr int most_futile_collections = 100;
constexpr double futile_share = 0.01;
constexpr double most_inherited_share = 0.7;
constexpr Bytes ordinary_request{256};

}  // namespace

TwoGenerationCollector::TwoGenerationCollector(Generations heap, const Jvm& jvm, const Scenario& scenario,
                                               const Registry& registry, PrefixRule choose_prefix)
    : heap_(std::move(heap)),
      scavenger_(heap_, jvm, scenario, registry),
      compactor_(heap_, std::move(choose_prefix)),
      tlabs_(tlab_settings_of(jvm, heap_.bounds.young.most)),
      explicit_is_disabled_(jvm.enabled("DisableExplicitGC")) {
  heap_.sim.show_spaces({&heap_.eden, &heap_.from, &heap_.to, &heap_.old});
}

HeapSpace& TwoGenerationCollector::find_room_or_give_up(Bytes request) {
  if (futile_collections_ >= most_futile_collections) throw OutOfMemory();
  return find_room(request);
}

void TwoGenerationCollector::allocate(const Batch& batch) {
  BatchCursor cursor{batch, tlabs_.footprint_of(batch.bytes)};
  heap_.sim.place_in(heap_.eden, cursor);
  while (cursor.left().positive())
    heap_.sim.place_in(find_room_or_give_up(std::min(cursor.left(), ordinary_request)), cursor);
}

void TwoGenerationCollector::allocate(const LargeObject& object) {
  place(object, heap_.eden.room() >= object.size ? heap_.eden : find_room_or_give_up(object.size));
}

void TwoGenerationCollector::place(const LargeObject& object, HeapSpace& space) {
  heap_.sim.place_in(space, object);
  if (&space != &heap_.old) return;
  heap_.sim.fates().note_tenured(object.fate);
  if (object.shape == Shape::reference_array) heap_.cards.dirty_range(object.size);
}

HeapSpace* TwoGenerationCollector::space_with_room(Bytes request) {
  if (heap_.eden.room() >= request) return &heap_.eden;
  return heap_.make_room_in_old(request) ? &heap_.old : nullptr;
}

void TwoGenerationCollector::inherit(const Batch& batch, Bytes committed) {
  const Bounds& bounds = heap_.bounds;
  if (committed.positive()) {
    const double share = committed / (bounds.young.most + bounds.old.most);
    const auto grown = [&](const SizeRange& range) {
      return std::clamp(bounds.up(range.most * share), range.initial, range.most);
    };
    begin_with_young(grown(bounds.young));
    heap_.resize_old(grown(bounds.old));
  }
  Bytes live;
  for (const Cohort& cohort : batch.cohorts) live += cohort.bytes;
  // A smaller heap would have collected some of the garbage.
  BatchCursor cursor{batch, std::max(live, std::min(batch.bytes, bounds.old.most * most_inherited_share))};
  heap_.make_room_in_old(std::min(cursor.left(), bounds.old.most - heap_.old.used()));
  heap_.sim.place_in(heap_.old, cursor);
  heap_.sim.place_in(heap_.eden, cursor);
  if (cursor.left().positive()) throw OutOfMemory();
  heap_.metaspace.unload_and_resize();
  size_tlabs();
}

void TwoGenerationCollector::load_classes(Bytes more) {
  Metaspace& metaspace = heap_.metaspace;
  // What is loaded before anything is allocated belongs to the JVM's start, which raises the mark instead.
  const bool due = metaspace.crosses_threshold(more) && heap_.sim.allocated().positive();
  if (due || metaspace.crosses_limit(more)) collect_all(cause::metadata, false);
  if (metaspace.crosses_limit(more)) collect_all(cause::metadata_last_resort, true);
  if (metaspace.crosses_limit(more)) throw OutOfMemory();
  metaspace.load(more);
}

void TwoGenerationCollector::request_collection(std::string_view cause) {
  if (explicit_is_disabled_ && cause == cause::system_gc) return;
  cause::request_for(cause) == cause::Request::young ? collect_young_or_all(cause)
                                                     : collect_all(cause, false);
}

void TwoGenerationCollector::end_pause(PauseRecord& pause) {
  heap_.end_pause(pause);
  const Bytes free = heap_.eden.room() + heap_.bounds.old.most - heap_.old.used();
  const bool futile = free < (heap_.bounds.young.most + heap_.bounds.old.most) * futile_share;
  if (pause.is_full_gc()) futile_collections_ = futile ? futile_collections_ + 1 : 0;
  size_tlabs();
}

void TwoGenerationCollector::size_tlabs() {
  tlabs_.resize(heap_.eden.capacity(),
                std::min<double>(heap_.sim.workload().threads(), heap_.sim.timeline().cpus()));
}

void TwoGenerationCollector::describe(RunEnd& end) const {
  end.committed = heap_.committed();
  end.peak_committed = heap_.peak_committed();
  end.capacities = heap_.capacities();
  end.used_in_spaces = heap_.used();
  end.metaspace_used = heap_.metaspace.used();
  end.metaspace_committed = heap_.metaspace.committed();
}

}  // namespace heapcast::generations
