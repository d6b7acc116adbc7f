#include "models/collectors/shenandoah/collection.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/work.hpp"

namespace heapcast::shenandoah {
namespace {

// A worker counts a region's live words in 16 bits, and tells the pacer only when they overflow or marking
// ends. With regions no larger than this, marking therefore earns the program nothing while it lasts.
constexpr Bytes liveness_cache_size = kib(512);

Bytes reported_early(Bytes live, int workers) {
  const Bytes all_caches = liveness_cache_size * workers;
  return live > all_caches ? live - all_caches / 2 : Bytes();
}

/// Drops the slices that have died, so that no later marking looks at them.
LiveData sweep(Region& region, const Fates& fates) {
  LiveData live;
  const auto is_dead = [&](const Slice& slice) {
    const Bytes bytes = fates.reachable(slice);
    if (bytes.positive()) live.add(slice, bytes);
    return !bytes.positive();
  };
  std::erase_if(region.slices, is_dead);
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
  for (Slice slice : slices) {
    const Bytes live = simulation.fates().reachable(slice);
    if (!live.positive()) continue;
    simulation.fates().settle(slice, live);
    pile.add(slice);
    simulation.costs_of(slice.site).copied += live;
  }
  slices.clear();
}

const Marking& Collection::mark(int workers) {
  Heap& heap = runtime_.heap;
  const Fates& fates = runtime_.simulation.fates();
  marking_ = {};
  bool humongous_is_live = false;
  for (int index = 0; index < heap.size(); ++index) {
    Region& region = heap[index];
    LiveData& live = marked_[index] = {};
    region.used_at_mark_start = region.used;
    if (region.empty()) continue;
    if (region.starts_humongous()) {
      live = heap.reachable_in(index, fates);
      humongous_is_live = live.bytes.positive();
      marking_.reported_early += live.bytes;
      marking_.opaque += live.bytes - live.reference_arrays;
    } else if (!region.humongous()) {
      live = sweep(region, fates);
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

void Collection::choose(int id) {
  Heap& heap = runtime_.heap;
  Bytes fresh;
  for (int index = 0; index < heap.size(); ++index) {
    Region& region = heap[index];
    region.live += region.used - region.used_at_mark_start;
    fresh += region.used - region.used_at_mark_start;
  }
  runtime_.pins.synchronise(heap);
  const GarbageSurvey survey = survey_garbage();
  chosen_ = choose_collection_set(survey, runtime_.settings);
  runtime_.remarks.choice(id, survey, chosen_);

  LiveData marked_in_set;
  for (const int index : chosen_.regions) {
    heap.transition(index, RegionState::collection_set);
    marked_in_set += marked_[index];
  }
  to_copy_ = scaled_to(marked_in_set, chosen_.live, marking_.traced());
  const Bytes visited = update_volume(marking_.traced().bytes, fresh, chosen_.live);
  to_update_ = scaled_to(marking_.traced(), visited, marking_.traced());
  regions_evacuated_ = 0;
  copied_ = {};
  runtime_.free.rebuild();
}

// Unlike G1, Shenandoah copies region by region, so objects that were born together stay together.
bool Collection::evacuate(double share) {
  SlicePile pile(runtime_.simulation.fates());
  Bytes footprint;  // the pile, and what has died since it was marked but is copied all the same
  bool fits = true;
  while (regions_evacuated_ < chosen_.regions.size()) {
    const int index = chosen_.regions[regions_evacuated_];
    const Bytes live = runtime_.heap[index].live;
    if ((copied_ + live) / chosen_.live > share) break;
    fits = footprint + live <= runtime_.free.copy_room();
    if (!fits) break;
    pile_up(runtime_.simulation, index, pile);
    footprint += live;
    copied_ += live;
    ++regions_evacuated_;
    place_copies(pile, footprint, false);
  }
  place_copies(pile, footprint, true);
  return fits;
}

void Collection::place_copies(SlicePile& pile, Bytes& footprint, bool all) {
  Heap& heap = runtime_.heap;
  while (all ? footprint.positive() : footprint >= heap.region_size()) {
    const int index = runtime_.free.region_for_copies();
    const Bytes taken = std::min(footprint, heap.room_in(index));
    const Bytes share =
        std::clamp(pile.bytes() * (taken / footprint), pile.bytes() - (footprint - taken), taken);
    pile.deal(share, heap[index].slices);
    heap.fill(index, Lab::gclab, taken);
    runtime_.free.taken(index, taken);
    footprint -= taken;
  }
}

void Collection::release() {
  for (const int index : chosen_.regions) runtime_.free.trash(index);
  chosen_.regions.clear();
  runtime_.pins.synchronise(runtime_.heap);
  runtime_.free.rebuild();
}

void Collection::abandon() {
  for (const int index : chosen_.regions) runtime_.heap.transition(index, RegionState::regular);
  chosen_.regions.clear();
}

}  // namespace heapcast::shenandoah
