#include "models/collectors/shenandoah/collection.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/compaction.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "sim/heap/prefetch.hpp"
#include "sim/heap/sweep.hpp"

namespace heapcast::shenandoah {
namespace {

Bytes reported_early(Bytes live, int workers) {
  const Bytes all_caches = liveness_cache_size * workers;
  return live > all_caches ? live - all_caches / 2 : Bytes();
}

/// `by_age` may be null.
LiveData sweep(Region& region, const Fates& fates, bool trusts_old, AgeTable* by_age) {
  if (trusts_old) fates.set_held_dead_apart(region.slices);
  LiveData live;
  sweep_slices(region.slices, fates, trusts_old, [&](const Slice& slice, Bytes bytes) {
    live.add(slice, bytes);
    if (by_age != nullptr) (*by_age)[std::min(slice.age + region.age, oldest_age)] += bytes;
  });
  return live;
}

/// Objects that are counted by volume alone are taken to be like those that were marked.
LiveData scaled_to(const LiveData& live, Bytes bytes, const LiveData& typical) {
  const double objects_per_byte = typical.bytes.positive() ? typical.objects / typical.bytes.real() : 0;
  return {bytes, live.objects + (bytes - live.bytes).real() * objects_per_byte, live.reference_arrays};
}

}  // namespace

void pile_up(Simulation& simulation, int index, SlicePile& pile) {
  std::vector<Slice>& slices = simulation.heap()[index].slices;
  for (const Slice& slice : slices) {
    const Bytes live = simulation.fates().reachable(slice);
    if (!live.positive()) continue;
    pile.add_survivors(slice, live);
    simulation.costs_of(slice.site).copied += live;
  }
  slices.clear();
}

const Marking& Collection::mark(int workers) {
  Heap& heap = runtime_.heap;
  const Fates& fates = runtime_.simulation.fates();
  marking_ = {};
  const bool young_only = is_young_only(runtime_.scope);
  AgeTable* const young_by_age = runtime_.settings.generational ? &marking_.young_by_age : nullptr;
  bool humongous_is_live = false;
  for (int index = 0; index < heap.size(); ++index) {
    Region& region = heap[index];
    LiveData& live = marked_[index] = {};
    if (!runtime_.covers(region)) continue;
    region.used_at_mark_start = region.used;
    if (region.empty()) continue;
    prefetch_slices_ahead(heap, index);
    AgeTable* const by_age = region.generation == Generation::young ? young_by_age : nullptr;
    if (region.starts_humongous()) {
      live = heap.reachable_in(index, fates);
      humongous_is_live = live.bytes.positive();
      marking_.reported_early += live.bytes;
      marking_.opaque += live.bytes - live.reference_arrays;
      if (by_age != nullptr) (*by_age)[region.age] += live.bytes;
    } else if (!region.humongous()) {
      live = sweep(region, fates, young_only, by_age);
      marking_.reported_early += reported_early(live.bytes, workers);
    }
    region.live = !region.humongous() ? live.bytes : humongous_is_live ? region.used : Bytes();
    marking_.live += live;
  }
  runtime_.pacer.note_marked(marking_.live.bytes);
  return marking_;
}

GarbageSurvey Collection::survey_garbage() {
  Heap& heap = runtime_.heap;
  GarbageSurvey survey;
  survey.candidates.reserve(heap.size());
  for (int index = 0; index < heap.size(); ++index) {
    const Region& region = heap[index];
    if (!runtime_.covers(region)) continue;
    const Bytes garbage = region.used - region.live;
    survey.garbage += garbage;
    if (region.empty()) {
      survey.empty += heap.region_size();
    } else if (!region.live.positive()) {
      survey.immediate_garbage += garbage;
      ++survey.immediate_regions;
      runtime_.free.trash(index);
    } else if (region.state == RegionState::regular) {
      survey.candidates.push_back({index, region.live, garbage});
    }
  }
  return survey;
}

CollectionSet Collection::select(int id, const GarbageSurvey& survey) {
  CollectionSet set = choose_collection_set(survey, runtime_.settings);
  runtime_.remarks.choice(id, survey, set);
  for (const int index : set.regions) runtime_.heap.transition(index, RegionState::collection_set);
  runtime_.free.rebuild();
  return set;
}

void Collection::choose(int id) {
  Heap& heap = runtime_.heap;
  fresh_ = {};
  for (int index = 0; index < heap.size(); ++index) {
    Region& region = heap[index];
    if (!runtime_.covers(region)) continue;
    region.live += region.used - region.used_at_mark_start;
    fresh_ += region.used - region.used_at_mark_start;
  }
  runtime_.pins.synchronise(heap);
  chosen_ = select(id, survey_garbage());

  LiveData marked_in_set;
  for (const int index : chosen_.regions) marked_in_set += marked_[index];
  to_copy_ = scaled_to(marked_in_set, chosen_.live, marking_.traced());
  const Bytes visited = update_volume(marking_.traced().bytes, fresh_, chosen_.live);
  to_update_ = scaled_to(marking_.traced(), visited, marking_.traced());
  regions_evacuated_ = 0;
  copied_ = {};
}

Duration Collection::updating_work() const {
  return updating_time(runtime_.costs, to_update_);
}

bool Collection::move_out(int index, Copies& young, Copies& /*old*/) {
  const Bytes live = runtime_.heap[index].live;
  if (young.footprint + live > runtime_.free.copy_room()) return false;
  pile_up(runtime_.simulation, index, young.pile);
  young.footprint += live;
  return true;
}

// Unlike G1, Shenandoah copies region by region, so objects that were born together stay together.
bool Collection::evacuate(double share) {
  Copies young(runtime_.simulation.fates());
  Copies old(runtime_.simulation.fates());
  const Bytes region_size = runtime_.heap.region_size();
  bool fits = true;
  while (regions_evacuated_ < chosen_.regions.size()) {
    prefetch_slices_ahead(runtime_.heap, chosen_.regions, regions_evacuated_);
    const int index = chosen_.regions[regions_evacuated_];
    const Bytes live = runtime_.heap[index].live;
    if ((copied_ + live) / chosen_.live > share) break;
    fits = move_out(index, young, old);
    if (!fits) break;
    copied_ += live;
    ++regions_evacuated_;
    if (young.footprint >= region_size) place_copies(young, Generation::young, false);
    if (old.footprint >= region_size) place_copies(old, Generation::old, false);
  }
  place_copies(young, Generation::young, true);
  place_copies(old, Generation::old, true);
  return fits;
}

void Collection::place_copies(Copies& copies, Generation generation, bool all) {
  Heap& heap = runtime_.heap;
  auto& [pile, footprint] = copies;
  const bool to_old = generation == Generation::old;
  while (all ? footprint.positive() : footprint >= heap.region_size()) {
    const int index = to_old ? runtime_.free.region_for_old_copies() : runtime_.free.region_for_copies();
    const Bytes taken = std::min(footprint, heap.room_in(index));
    const Bytes share =
        std::clamp(pile.bytes() * (taken / footprint), pile.bytes() - (footprint - taken), taken);
    pile.deal(share, heap[index].slices);
    heap.fill(index, to_old ? Lab::plab : Lab::gclab, taken);
    if (to_old) heap[index].live += taken;  // until the next old marking
    runtime_.free.taken(index, taken);
    footprint -= taken;
  }
}

void Collection::compact() {
  shenandoah::compact(runtime_);
}

void Collection::release() {
  for (const int index : chosen_.regions) runtime_.free.trash(index);
  chosen_.regions.clear();
  runtime_.pins.synchronise(runtime_.heap);
  settle();
}

void Collection::abandon() {
  for (const int index : chosen_.regions) runtime_.heap.transition(index, RegionState::regular);
  chosen_.regions.clear();
}

}  // namespace heapcast::shenandoah
