#pragma once

#include "models/jvm/jvm.hpp"

namespace heapcast::parallel {

constexpr Bytes space_alignment = kib(512);

/// How the JDKs' Parallel collectors differ, in part between the updates of one release.
struct ParallelTraits {
  bool tests_after_young_pause = false;  ///< whether the next promotion would fit
  bool counts_uncommitted_room = false;  ///< in the test before one
  bool names_ergonomics = true;          ///< as the cause of a Full GC that such a test brings
  bool large_requests_skip_young_pause = false;
  bool large_requests_count_as_promotion = false;
  bool weighs_prefix = true;  ///< by what compacting the rest would gain; otherwise it takes the longest
  bool dynamic_workers = true;
  bool checks_survivor_ratio = false;  ///< otherwise it raises one that is too small
  int dead_space_percent = 1;
  /// On a Full GC's work for live data. Fitted to two programs that ran under both JDK 21 and 25.
  double full_gc_passes_factor = 1;
  bool marks_object_ends = true;  ///< in a second bitmap
};

constexpr ParallelTraits parallel_traits(JdkRelease release) {
  if (release.feature >= 25) {
    return {.counts_uncommitted_room = true,
            .names_ergonomics = false,
            .large_requests_skip_young_pause = true,
            .weighs_prefix = false,
            .checks_survivor_ratio = true,
            .dead_space_percent = 5,
            .full_gc_passes_factor = 0.75,
            .marks_object_ends = false};
  }
  const bool updated = release.feature >= 21 ? release >= JdkRelease{21, 4} : release >= JdkRelease{17, 12};
  return {.tests_after_young_pause = !updated,
          .counts_uncommitted_room = updated && release.feature >= 21,
          .large_requests_count_as_promotion = release.feature == 8,
          .dynamic_workers = release.feature > 8};
}

}  // namespace heapcast::parallel
