#include "models/collectors/g1/jdk_traits.hpp"

#include "models/jvm/runtime_traits.hpp"

namespace heapcast {
namespace {

constexpr JdkTraits jdk17_traits{
    .cds_heap_data = runtime_traits(17).cds_heap_data,
    .archive_regions = true,
    .allocation_rate_samples = 4,
    .card_cost_sample_size = 11,
    .copy_cost_split_by_marking = true,
    .predicts_one_region_more = true,
    .pruning_may_empty_list = true,
    .optional_costs_accumulate = true,
    .old_budget_omits_survivors = true,
    .refinement_limit_creeps = true,
    .largest_region = mib(32),
    .least_eager_reclaim_threshold = 8,
    .bounds_concurrent_workers = true,
    .full_gc_prepares_free_regions = true,
};

constexpr JdkTraits jdk21_traits{
    .cds_heap_data = runtime_traits(21).cds_heap_data,
    .pending_cards_are_scanned = true,
    .predicts_one_region_more = true,
    .young_may_use_reserve = true,
    .refinement_revises_young = true,
    .plabs_grow_within_pause = true,
    .clears_marks_after_cleanup = true,
    .resize_ignores_eden = true,
    .full_gc_moves_humongous = true,
    .shenandoah = shenandoah_traits(21),
    .assumed_alignment = mib(512),
    .least_eager_reclaim_threshold = 12,
};

constexpr JdkTraits jdk25_traits = [] {
  JdkTraits traits = jdk21_traits;
  traits.cds_heap_data = runtime_traits(25).cds_heap_data;
  traits.instance_klass_size = runtime_traits(25).instance_klass_size;
  traits.confidence_counts_down = true;
  traits.seeds_are_fallbacks = true;
  traits.seeds_new_ages = true;
  traits.predicts_one_region_more = false;
  traits.candidates_chosen_at_remark = true;
  traits.root_scan_wait_is_pause = true;
  traits.resize_counts_request = true;
  traits.shenandoah = shenandoah_traits(25);
  traits.assumed_alignment = mib(32);
  traits.least_confidence = 1;
  traits.least_eager_reclaim_threshold = 10;
  return traits;
}();

}  // namespace

const JdkTraits& traits_of(int jdk) {
  if (jdk >= 25) return jdk25_traits;
  return jdk >= 21 ? jdk21_traits : jdk17_traits;
}

}  // namespace heapcast
