#pragma once

#include <vector>

#include "sim/heap/fates.hpp"

namespace heapcast {

/// Marks a region: tells `found` of each slice with its live bytes, and drops those that have died, so that
/// no later marking looks at them. With `trusts_old`, what only dead old objects refer to counts as live.
template <class Found>
[[gnu::always_inline]] inline void sweep_slices(std::vector<Slice>& slices, const Fates& fates,
                                                bool trusts_old, const Found& found) {
  auto kept = slices.begin();
  for (const Slice& slice : slices) {
    const Bytes live =
        trusts_old && fates.held_by_dead_objects(slice.fate) ? slice.bytes : fates.reachable(slice);
    if (!live.positive()) continue;
    found(slice, live);
    if (&*kept != &slice) *kept = slice;
    ++kept;
  }
  slices.erase(kept, slices.end());
}

}  // namespace heapcast
