#pragma once

#include "sim/heap/heap.hpp"

namespace heapcast {

/// A walk over regions spends much of its time waiting for memory, unless it asks so many regions ahead.
constexpr int prefetch_lead = 4;

inline void prefetch_slices(const Region& region) {
  if (region.slices.empty()) return;
  __builtin_prefetch(&region.slices.front());
  __builtin_prefetch(&region.slices[region.slices.size() / 2]);
  __builtin_prefetch(&region.slices.back());
}

/// For a walk over all regions in order.
inline void prefetch_slices_ahead(const Heap& heap, int index) {
  if (index + prefetch_lead < heap.size()) prefetch_slices(heap[index + prefetch_lead]);
}

}  // namespace heapcast
