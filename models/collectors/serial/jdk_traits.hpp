#pragma once

#include "models/jvm/jvm.hpp"

namespace heapcast::serial {

constexpr Bytes space_alignment = kib(64);

/// How the JDKs' Serial collectors differ.
struct SerialTraits {
  bool full_gc_follows_growth = true;  ///< otherwise the old generation just grows
  /// A young pause that the guarantee forbids is begun and logged, and counts as promoting nothing.
  bool begins_refused_pauses = true;
  bool full_gcs_count_as_promotion = false;
  bool allocates_in_survivor_space = true;  ///< once a Full GC has left data in eden
};

constexpr SerialTraits serial_traits(JdkRelease release) {
  if (release.feature < 25) return {};
  return {.full_gc_follows_growth = false,
          .begins_refused_pauses = false,
          .full_gcs_count_as_promotion = true,
          .allocates_in_survivor_space = false};
}

}  // namespace heapcast::serial
