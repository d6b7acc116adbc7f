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

constexpr bool is_legal_transition(RegionState from, RegionState to) {
  using enum RegionState;
  const bool taken_into_use = to == regular || to == humongous_start || to == humongous_continuation;
  switch (from) {
    case empty_uncommitted:
      return taken_into_use || to == empty_committed;
    case empty_committed:
      return taken_into_use || to == empty_uncommitted;
    case regular:
      return to == collection_set || to == pinned || to == trash;
    case humongous_start:
      return to == trash || to == pinned_humongous_start;
    case humongous_continuation:
      return to == trash;
    case collection_set:
      return to == trash || to == pinned_collection_set || to == regular;
    case pinned:
      return to == regular;
    case trash:
      return to == empty_committed;
    case pinned_collection_set:
      return to == collection_set || to == pinned;
    case pinned_humongous_start:
      return to == humongous_start;
  }
  return false;
}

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
  Bytes& filled_by(Lab lab) {
    return lab == Lab::tlab ? tlab : lab == Lab::gclab ? gclab : lab == Lab::plab ? plab : shared;
  }
};

}  // namespace heapcast
