#include "tools/collectors/shenandoah/recorded_sizes.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/work.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"

namespace heapcast::shenandoah {

namespace {

class SizeEstimator {
 public:
  SizeEstimator(const RecordedRun& run, GcLog& log) : run_(run), log_(log) {}

  /// The allocation tells what the clean-ups freed together. The first frees at least what the heap could not
  /// have held until the last.
  void add_cycle(const WrittenCollection& cycle, Bytes allocated) {
    const auto [before, after] = cycle.recorded->heap->used;
    const Bytes committed = cycle.recorded->heap->committed;
    PhaseRecord& first = log_.phases[cycle.cleanups.front()];
    PhaseRecord& last = log_.phases[cycle.cleanups.back()];
    const bool evacuates = &first != &last;
    const Bytes freed = before + allocated - after;
    const Bytes copied = evacuates ? copied_in(cycle, after - allocated, freed) : Bytes();
    const Bytes at_once =
        evacuates ? std::clamp(before + allocated + copied - committed, Bytes(), freed) : freed;
    const Bytes marked =
        before + std::min(run_.allocation.between(cycle.recorded->start, first.start), allocated);
    first.heap = {{marked, marked - at_once}, committed};
    last.heap = {{after + (evacuates ? freed - at_once + copied : freed), after}, committed};

    ShenandoahFigures& figures = log_.shenandoah[cycle.figures];
    figures.free_at_end = capacity_for(cycle) - after;
    if (cycle.scope == Scope::old) return;
    figures.immediate_garbage = at_once;
    if (cycle.scope != Scope::whole_heap) figures.old_used = after - allocated - copied;
    if (!evacuates) return;
    figures.collection_set_garbage = freed - at_once;
    figures.collection_set_used = freed - at_once + copied;
  }

  void note_start(const WrittenCollection& collection) {
    ShenandoahFigures& figures = log_.shenandoah[collection.figures];
    if (!figures.free_at_start)
      figures.free_at_start = capacity_for(collection) - collection.recorded->heap->used.before;
    figures.reserve = Bytes();
  }

 private:
  Bytes capacity_for(const WrittenCollection& collection) const {
    return log_.header.max_heap.value_or(collection.recorded->heap->committed);
  }

  /// From how long copying took beside marking, at the usual costs of both. The heuristics choose no more
  /// than the reserve holds, and no region with less garbage than their threshold.
  Bytes copied_in(const WrittenCollection& cycle, Bytes kept, Bytes freed) const {
    const LiveData unit = fit::in_reference_objects(1);
    const double speed = marking_time(Costs(), unit) / evacuation_time(Costs(), unit);
    const Bytes by_time = kept * std::min(1.0, cycle.evacuation / (cycle.marking + Duration(1)) * speed);
    const Bytes generation =
        std::max(capacity_for(cycle) - (is_young_only(cycle.scope) ? kept : Bytes()), Bytes());
    const Bytes reserve = generation * (std::min(run_.jvm.number("ShenandoahEvacReserve", 5), 100.0) / 100 /
                                        std::max(run_.jvm.number("ShenandoahEvacWaste", 1.2), 1.0));
    const double threshold = std::clamp(run_.jvm.number("ShenandoahGarbageThreshold", 25), 1.0, 100.0);
    return std::min({by_time, reserve, freed * (100 / threshold - 1)});
  }

  const RecordedRun& run_;
  GcLog& log_;
};

/// What an old marking found dead shows in how far the old generation falls before the next one ends.
void estimate_old_garbage(const std::vector<WrittenCollection>& collections, GcLog& log) {
  ShenandoahFigures* marking = nullptr;
  Bytes at_marking;
  Bytes latest;
  for (const WrittenCollection& each : collections) {
    ShenandoahFigures& figures = log.shenandoah[each.figures];
    if (each.scope == Scope::old && !each.cleanups.empty()) {
      marking = &figures;
      at_marking = latest;
      continue;
    }
    if (each.stops_program && each.recorded->heap)
      figures.old_used = std::min(latest, each.recorded->heap->used.after);
    latest = figures.old_used.value_or(latest);
    if (marking != nullptr)
      marking->old_garbage = std::max(marking->old_garbage.value_or(Bytes()), at_marking - latest);
  }
}

}  // namespace

void estimate_sizes(const RecordedRun& run, const std::vector<WrittenCollection>& collections, GcLog& log) {
  SizeEstimator estimator(run, log);
  std::vector<const WrittenCollection*> cycles;
  std::vector<const RecordedCollection*> recorded;
  for (const WrittenCollection& each : collections) {
    if (!each.recorded->heap || each.stops_program) continue;
    estimator.note_start(each);
    if (each.cleanups.empty()) continue;
    cycles.push_back(&each);
    recorded.push_back(each.recorded);
  }
  const std::vector<Bytes> allocated = allocated_during(recorded, run.allocation);
  for (std::size_t i = 0; i < cycles.size(); ++i) estimator.add_cycle(*cycles[i], allocated[i]);
  if (log.header.shenandoah_mode == "generational") estimate_old_garbage(collections, log);
}

}  // namespace heapcast::shenandoah
