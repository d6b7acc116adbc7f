#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// After which collections an allocation that keeps failing is given up.
enum class GiveUp : std::uint8_t { after_futile_collections, after_futile_full_gc, after_any_full_gc };

struct ShenandoahTraits {
  GiveUp give_up = GiveUp::after_futile_collections;
  bool loads_cds_heap_data = false;
  bool partitioned_free_set = false;  ///< searches both ways, keeps regions that miss, hands its reserve back
  bool minimum_free_ignores_soft_max = false;
  bool scores_free_before_sampling = false;  ///< which leaves the correction of the margins unbounded
  bool degeneration_is_unpunished = false;   ///< a slip; an upgrade to a Full GC is punished instead
  bool penalty_needs_idle_polls = false;
  bool pacer_retries = false;    ///< every millisecond; otherwise a slow timer wakes stalled threads
  bool uses_handshakes = false;  ///< in place of two pauses, and with the later order of phases
};

/// How the modelled JDKs differ. The models ask for a trait, never for a version.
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
};

const JdkTraits& traits_of(int jdk);

}  // namespace heapcast
