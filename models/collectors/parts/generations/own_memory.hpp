#pragma once

#include "models/collectors/collector_model.hpp"
#include "models/collectors/parts/side_tables.hpp"

namespace heapcast::generations {

inline double old_share_of_heap(const Jvm& jvm) {
  return 1 - jvm.size("MaxNewSize") / jvm.size("MaxHeapSize");
}

/// A card table for the heap, and block offsets for the old generation. Both are written when it is
/// committed.
inline Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap) {
  return table_of_cards(heap.committed) * (1 + old_share_of_heap(jvm));
}

}  // namespace heapcast::generations
