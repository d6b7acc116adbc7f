#pragma once

#include "models/collectors/shenandoah/jdk_traits.hpp"
#include "sim/core/units.hpp"

namespace heapcast {

/// How G1 differs between the modelled JDKs. The model asks for a trait, never for a version.
struct JdkTraits {
  Bytes cds_heap_data;                      ///< mapped into the heap at start-up
  Bytes instance_klass_size{464};           ///< where every vtable starts
  bool archive_regions = false;             ///< which keep that data apart from old
  int allocation_rate_samples = 3;          ///< needed before the rate is believed
  int card_cost_sample_size = 0;            ///< cards needed to sample their cost, where no flag says
  bool confidence_counts_down = false;      ///< a higher `G1ConfidencePercent` means a smaller margin
  bool seeds_are_fallbacks = false;         ///< the first real cost sample replaces the seed
  bool copy_cost_split_by_marking = false;  ///< rather than by mixed phase
  bool pending_cards_are_scanned = false;   ///< in the predicted base time
  bool seeds_new_ages = false;              ///< from the neighbouring age, in a survivor-rate group
  bool predicts_one_region_more = false;    ///< off by one in the survivors expected of eden
  bool young_may_use_reserve = false;       ///< and mixed pauses get an eden sized by the pause goal
  bool refinement_revises_young = false;    ///< at a varying period; otherwise a 300 ms sampling task does
  bool plabs_grow_within_pause = false;
  bool candidates_chosen_at_remark = false;
  bool pruning_may_empty_list = false;
  bool optional_costs_accumulate = false;   ///< a slip that lets fewer optional regions fit
  bool old_budget_omits_survivors = false;  ///< in the time that is left for old regions
  bool root_scan_wait_is_pause = false;
  bool clears_marks_after_cleanup = false;  ///< and scrubs regions while rebuilding
  bool resize_ignores_eden = false;
  bool resize_counts_request = false;
  bool full_gc_moves_humongous = false;  ///< as a last resort
  ShenandoahTraits shenandoah;
  bool refinement_limit_creeps = false;  ///< up from its least, in place of going straight to its target

  Bytes largest_region = mib(512);
  /// Taken off the reach of compressed references, before the region size is known.
  Bytes assumed_alignment = mib(32);
  int least_confidence = 0;
  std::int64_t least_eager_reclaim_threshold = 0;
  bool bounds_concurrent_workers = false;  ///< by the parallel ones
  bool full_gc_prepares_free_regions = false;

  // What releases before 17 do otherwise.
  bool sizes_regions_by_mean_heap = false;  ///< of the first and the largest, rounded down
  bool uses_all_workers = false;
  int default_time_ratio = 12;
  bool grows_at_every_pause = false;  ///< while the last ten took too much of the time
  bool times_marking_pauses = true;   ///< for growth
  bool resizes_at_remark = true;
  bool resizes_by_used_bytes = false;  ///< rather than by whole regions
  bool rebuilds_remembered_sets =
      true;  ///< without, Cleanup follows Remark at once and frees the empty regions
  bool always_prepares_mixed = false;      ///< a pause after Cleanup decides whether any follow
  bool rechecks_marking_threshold = true;  ///< after a Full GC and after the mixed pauses
  bool survivor_room_allows_for_waste = true;
  bool samples_cards_of_mixed_as_young = false;
  bool variance_from_new_mean = false;
  bool prunes_candidates = true;  ///< without, the share of each mixed pause is reckoned from all of them
  bool has_optional_regions = true;
  bool undoes_marking = true;
  bool full_gc_is_parallel = true;
  bool full_gc_leaves_dead_space = true;
  bool full_gc_has_own_cause = true;  ///< without, it has that of the failed pause, or Allocation Failure
  double evacuation_factor = 1;       ///< on the costs of roots, cards and copying
  double old_card_factor = 1;         ///< on that again, for the cards that refer into old regions
};

/// Of any release from 8 on.
const JdkTraits& traits_of(int jdk);

}  // namespace heapcast
