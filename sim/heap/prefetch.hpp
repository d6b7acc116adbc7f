#pragma once

#include "sim/heap/heap.hpp"

namespace heapcast {

/// For a walk over the regions in order, which otherwise spends much of its time waiting for memory.
inline void prefetch_slices_ahead(const Heap& heap, int index) {
  constexpr int lead = 4;
  if (index + lead >= heap.size()) return;
  for (const Slice& slice : heap[index + lead].slices) __builtin_prefetch(&slice);
}

}  // namespace heapcast
