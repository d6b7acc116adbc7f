#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/units.hpp"
#include "sim/heap/slice.hpp"

namespace heapcast {

/// The values are the ordinals of the region-sampling protocol.
enum class RegionState : std::uint8_t {
  empty_uncommitted,
  empty_committed,
  regular,
  humongous_start,
  humongous_continuation,
  collection_set,
  pinned,
  trash,
  pinned_collection_set,
  pinned_humongous_start,
};

/// A collector without generations keeps every region in use young.
enum class Generation : std::uint8_t { none, young, old };

/// How bytes came into a region.
enum class Lab : std::uint8_t { tlab, gclab, plab, shared };

struct Region {
  RegionState state = RegionState::empty_uncommitted;
  Generation generation = Generation::none;
  std::uint8_t age = 0;  ///< 0 for eden; at least 1 for a survivor region
  Bytes used;            ///< slices and filler; the sum of the four below
  Bytes tlab;
  Bytes gclab;
  Bytes plab;
  Bytes shared;
  Bytes live;                ///< what the collector believes from its last marking, not the truth
  Bytes used_at_mark_start;  ///< TAMS: whatever lies above counts as live for that marking
  /// A humongous object is one slice, whole, in its first region.
  std::vector<Slice> slices;

  bool empty() const { return state <= RegionState::empty_committed; }
  bool starts_humongous() const {
    return state == RegionState::humongous_start || state == RegionState::pinned_humongous_start;
  }
  bool humongous() const { return starts_humongous() || state == RegionState::humongous_continuation; }
};

}  // namespace heapcast
