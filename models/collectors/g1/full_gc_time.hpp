#pragma once

#include "sim/core/records.hpp"

namespace heapcast::g1 {

/// The elapsed time of a Full GC, by what it goes with.
struct FullGcTerms {
  Duration fixed;
  Duration classes;
  Duration live;
  Duration used;
  Duration committed;

  Duration total() const { return fixed + classes + live + used + committed; }

  /// How each falls to the logged phases is fitted to recorded runs.
  FullGcTimes phases(bool prepares_free_regions) const {
    return {.tracing = fixed * 0.45 + classes * 0.6 + live * 0.95 + used * 0.2,
            .moving = classes * 0.03 + live * 0.05 + used * 0.8 +
                      committed * (prepares_free_regions ? 0.26 : 0.05)};
  }
};

}  // namespace heapcast::g1
