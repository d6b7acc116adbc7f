#pragma once

#include <algorithm>
#include <utility>

#include "sim/core/units.hpp"

namespace heapcast::g1 {

/// Measures how fast the non-young regions fill. Humongous objects that come and go between two pauses
/// do not count.
class OldGrowthTracker {
 public:
  /// An object placed at the end of a pause belongs to the period that has just closed.
  void note_humongous_in_pause(Bytes regions) { humongous_before_ += regions; }

  /// Returns the growth in the period that this pause ends.
  Bytes close_period(Bytes promoted, Bytes humongous) {
    return promoted + std::max(Bytes(), humongous - std::exchange(humongous_before_, humongous));
  }

 private:
  Bytes humongous_before_;
};

}  // namespace heapcast::g1
