#pragma once

#include <cstdint>

#include "sim/core/units.hpp"

namespace heapcast {

enum class StallCause : std::uint8_t {
  unknown,
  pacing,                ///< allocation is held back, so that a cycle can end before the heap is full
  requested_collection,  ///< the program asked for a collection, or the JVM did on its behalf
  failed_allocation,     ///< there is no room until the collector frees some
  relocation,            ///< the program needs an object that it has no room to copy
};

/// One wait of the program for the collector. Pauses and the ends of phases may fall into it.
struct ProgramWait {
  StallCause cause = StallCause::unknown;
  Duration since;

  bool operator==(const ProgramWait&) const = default;
};

/// The part of a wait that lies between two events, and so outside any pause.
struct StallRecord {
  Duration start;
  Duration duration;
  ProgramWait wait;  ///< the same in all its parts

  Duration end() const { return start + duration; }
};

}  // namespace heapcast
