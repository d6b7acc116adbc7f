#include "models/jvm/jdk_traits.hpp"

namespace heapcast {
namespace {

constexpr JdkTraits jdk17_traits{
    .cds_heap_data = mib(0.93),
    .archive_regions = true,
    .allocation_rate_samples = 4,
    .card_cost_sample_size = 11,
    .copy_cost_split_by_marking = true,
    .predicts_one_region_more = true,
    .pruning_may_empty_list = true,
    .optional_costs_accumulate = true,
    .old_budget_omits_survivors = true,
    .refinement_limit_creeps = true,
};

constexpr JdkTraits jdk21_traits{
    .cds_heap_data = mib(1.05),
    .pending_cards_are_scanned = true,
    .predicts_one_region_more = true,
    .young_may_use_reserve = true,
    .refinement_revises_young = true,
    .plabs_grow_within_pause = true,
    .clears_marks_after_cleanup = true,
    .resize_ignores_eden = true,
    .full_gc_moves_humongous = true,
    .shenandoah = {.give_up = GiveUp::after_futile_full_gc},
};

constexpr JdkTraits jdk25_traits = [] {
  JdkTraits traits = jdk21_traits;
  traits.cds_heap_data = mib(1.13);
  traits.instance_klass_size = Bytes(472);
  traits.confidence_counts_down = true;
  traits.seeds_are_fallbacks = true;
  traits.seeds_new_ages = true;
  traits.predicts_one_region_more = false;
  traits.candidates_chosen_at_remark = true;
  traits.root_scan_wait_is_pause = true;
  traits.resize_counts_request = true;
  traits.shenandoah = {.give_up = GiveUp::after_any_full_gc,
                       .loads_cds_heap_data = true,
                       .partitioned_free_set = true,
                       .minimum_free_ignores_soft_max = true,
                       .scores_free_before_sampling = true,
                       .degeneration_is_unpunished = true,
                       .penalty_needs_idle_polls = true,
                       .pacer_retries = true,
                       .uses_handshakes = true};
  return traits;
}();

}  // namespace

const JdkTraits& traits_of(int jdk) {
  if (jdk >= 25) return jdk25_traits;
  return jdk >= 21 ? jdk21_traits : jdk17_traits;
}

}  // namespace heapcast
