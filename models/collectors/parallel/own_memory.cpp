#include "models/collectors/parallel/own_memory.hpp"

#include "models/collectors/parallel/jdk_traits.hpp"
#include "models/collectors/parts/generations/own_memory.hpp"

namespace heapcast::parallel {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap) {
  // Only a Full GC writes to the marks, and only where the old generation holds objects.
  const Bytes marked = heap.had_full_gc ? heap.used * generations::old_share_of_heap(jvm) : Bytes();
  const int bitmaps = parallel_traits(jvm.release()).marks_object_ends ? 2 : 1;
  return generations::own_memory(jvm, heap) + bitmap_of_words(marked) * bitmaps;
}

}  // namespace heapcast::parallel
