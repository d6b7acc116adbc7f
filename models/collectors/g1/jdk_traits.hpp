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
};

const JdkTraits& traits_of(int jdk);

}  // namespace heapcast
