#include "models/collectors/shenandoah/compaction.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/shenandoah/collection.hpp"

namespace heapcast::shenandoah {
namespace {

void free_dead_regions(Runtime& runtime) {
  Heap& heap = runtime.heap;
  for (int index = 0; index < heap.size(); ++index) {
    if (heap[index].state == RegionState::empty_uncommitted) {
      heap.transition(index, RegionState::empty_committed);
    } else if (!heap[index].empty() && !heap[index].live.positive()) {
      runtime.free.trash(index);
    }
  }
  runtime.free.recycle_trash(runtime.now());
}

void fill_lowest_region(Heap& heap, SlicePile& pile, Generation generation) {
  const int index = heap.free().lowest();
  const Bytes taken = std::min(pile.bytes(), heap.region_size());
  heap.open(index, generation);
  heap.fill(index, Lab::shared, taken);
  pile.deal(taken, heap[index].slices);
}

/// The region's age moves into its objects.
void pile_up_by_age(Simulation& simulation, int index, int threshold, SlicePile& young, SlicePile& old) {
  Region& region = simulation.heap()[index];
  for (Slice slice : std::exchange(region.slices, {})) {
    const Bytes live = simulation.fates().reachable(slice);
    if (!live.positive()) continue;
    simulation.fates().settle(slice, live);
    simulation.costs_of(slice.site).copied += live;
    slice.age = static_cast<std::uint8_t>(std::min(slice.age + region.age, oldest_age));
    const bool was_young = region.generation == Generation::young;
    const bool stays_young = was_young && slice.age < threshold;
    if (was_young && !stays_young) note_promotion(simulation, slice);
    if (!stays_young) slice.age = 0;
    (stays_young ? young : old).add(slice);
  }
}

void slide_ordinary_objects(Runtime& runtime, int threshold) {
  Heap& heap = runtime.heap;
  SlicePile young(runtime.simulation.fates());
  SlicePile old(runtime.simulation.fates());
  for (int index = 0; index < heap.size(); ++index) {
    if (heap[index].state != RegionState::regular) continue;
    pile_up_by_age(runtime.simulation, index, threshold, young, old);
    runtime.free.trash(index);
    runtime.free.recycle_trash(runtime.now());
    while (young.bytes() >= heap.region_size()) fill_lowest_region(heap, young, Generation::young);
    while (old.bytes() >= heap.region_size()) fill_lowest_region(heap, old, Generation::old);
  }
  // In a full heap, the rests of the two have to share the last region.
  if (heap.free().size() < 2 && old.bytes().positive()) {
    for (const Slice& slice : young.slices()) old.add(slice);
  } else if (young.bytes().positive()) {
    fill_lowest_region(heap, young, Generation::young);
  }
  if (old.bytes().positive()) fill_lowest_region(heap, old, Generation::old);
}

void slide_humongous_objects(Runtime& runtime) {
  Heap& heap = runtime.heap;
  int end = heap.size();  // of the stretch that holds nothing immovable
  for (int index = heap.size() - 1; index >= 0; --index) {
    const RegionState state = heap[index].state;
    if (heap[index].empty() || state == RegionState::humongous_continuation) continue;
    if (state != RegionState::humongous_start) {
      end = index;
      continue;
    }
    const Slice object = heap[index].slices.front();
    const Generation generation = heap[index].generation;
    const int length = heap.humongous_length(index);
    for (int part = index; part < index + length; ++part) runtime.free.trash(part);
    runtime.free.recycle_trash(runtime.now());
    end -= length;
    heap.place_humongous(end, object, generation, false);
  }
}

}  // namespace

void compact(Runtime& runtime) {
  compact(runtime, oldest_age + 1);
}

void compact(Runtime& runtime, int tenuring_threshold) {
  Heap& heap = runtime.heap;
  runtime.pins.synchronise(heap);
  free_dead_regions(runtime);
  slide_ordinary_objects(runtime, tenuring_threshold);
  if (runtime.settings.moves_humongous) slide_humongous_objects(runtime);
  for (int index = 0; index < heap.size(); ++index) heap[index].live = heap[index].used;
  runtime.free.rebuild();
}

}  // namespace heapcast::shenandoah
