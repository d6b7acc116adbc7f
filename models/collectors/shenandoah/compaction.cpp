#include "models/collectors/shenandoah/compaction.hpp"

#include <algorithm>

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

void fill_lowest_region(Heap& heap, SlicePile& pile) {
  const int index = heap.free().lowest();
  const Bytes taken = std::min(pile.bytes(), heap.region_size());
  heap.open(index, Generation::young);
  heap.fill(index, Lab::shared, taken);
  pile.deal(taken, heap[index].slices);
}

void slide_ordinary_objects(Runtime& runtime) {
  Heap& heap = runtime.heap;
  SlicePile pile(runtime.simulation.fates());
  for (int index = 0; index < heap.size(); ++index) {
    if (heap[index].state != RegionState::regular) continue;
    pile_up(runtime.simulation, index, pile);
    runtime.free.trash(index);
    runtime.free.recycle_trash(runtime.now());
    while (pile.bytes() >= heap.region_size()) fill_lowest_region(heap, pile);
  }
  if (pile.bytes().positive()) fill_lowest_region(heap, pile);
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
    const int length = heap.humongous_length(index);
    for (int part = index; part < index + length; ++part) runtime.free.trash(part);
    runtime.free.recycle_trash(runtime.now());
    end -= length;
    heap.place_humongous(end, object, Generation::young, false);
  }
}

}  // namespace

void compact(Runtime& runtime) {
  Heap& heap = runtime.heap;
  runtime.pins.synchronise(heap);
  free_dead_regions(runtime);
  slide_ordinary_objects(runtime);
  if (runtime.settings.moves_humongous) slide_humongous_objects(runtime);
  for (int index = 0; index < heap.size(); ++index) heap[index].live = heap[index].used;
  runtime.free.rebuild();
}

}  // namespace heapcast::shenandoah
