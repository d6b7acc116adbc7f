#pragma once

#include "sim/heap/heap.hpp"

namespace heapcast {

/// A walk over regions spends much of its time waiting for memory, unless it asks so many regions ahead.
constexpr int prefetch_lead = 4;

// GCC takes a function that only prefetches for one without effect, and drops its calls unless it is inlined.
[[gnu::always_inline]] inline void prefetch_slices(const Region& region) {
  if (region.slices.empty()) return;
  __builtin_prefetch(&region.slices.front());
  __builtin_prefetch(&region.slices[region.slices.size() / 2]);
  __builtin_prefetch(&region.slices.back());
}

/// For a walk over all regions in order.
[[gnu::always_inline]] inline void prefetch_slices_ahead(const Heap& heap, int index) {
  if (index + prefetch_lead < heap.size()) prefetch_slices(heap[index + prefetch_lead]);
}

/// For a walk over listed regions, which is at `position`.
[[gnu::always_inline]] inline void prefetch_slices_ahead(const Heap& heap, std::span<const int> regions,
                                                         std::size_t position) {
  if (position + prefetch_lead < regions.size()) prefetch_slices(heap[regions[position + prefetch_lead]]);
}

}  // namespace heapcast
