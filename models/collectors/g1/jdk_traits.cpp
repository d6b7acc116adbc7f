#include "models/collectors/g1/jdk_traits.hpp"

#include <algorithm>
#include <array>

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

/// JDK 17 with each change taken back that came after `jdk`. JDK 8 and 11 were observed. The releases between
/// are from the JDK's history, except for the variance and the times for growth, whose release is a guess.
constexpr JdkTraits before_17(int jdk) {
  JdkTraits traits = jdk17_traits;
  traits.default_time_ratio = jdk < 9 ? 9 : 12;
  traits.grows_at_every_pause = traits.always_prepares_mixed = traits.samples_cards_of_mixed_as_young =
      jdk < 9;
  traits.rechecks_marking_threshold = traits.survivor_room_allows_for_waste = jdk >= 9;
  traits.full_gc_is_parallel = jdk >= 10;
  traits.uses_all_workers = traits.resizes_by_used_bytes = jdk < 11;
  traits.rebuilds_remembered_sets = jdk >= 11;
  traits.resizes_at_remark = traits.has_optional_regions = traits.archive_regions = jdk >= 12;
  if (!traits.archive_regions) traits.cds_heap_data = {};
  traits.sizes_regions_by_mean_heap = traits.variance_from_new_mean = jdk < 15;
  traits.times_marking_pauses = jdk >= 15;
  // Fitted to six of the recorded programs, whose ratios to JDK 21 run from 1.1 to 1.9 and from 0.8 to 1.4.
  // The factor for old cards rests on the mixed pauses of one.
  traits.evacuation_factor = jdk < 9 ? 1.45 : jdk < 14 ? 1.15 : 1;
  traits.old_card_factor = jdk < 9 ? 3 : 1;
  traits.undoes_marking = jdk >= 16;
  traits.prunes_candidates = traits.full_gc_leaves_dead_space = traits.full_gc_has_own_cause = false;
  return traits;
}

constexpr JdkTraits traits_in(int jdk) {
  if (jdk < 17) return before_17(jdk);
  JdkTraits traits = jdk < 20 ? jdk17_traits : jdk < 23 ? jdk21_traits : jdk25_traits;
  if (jdk >= 18) traits.largest_region = JdkTraits().largest_region;
  if (jdk == 20) {
    traits.archive_regions = true;
    traits.full_gc_moves_humongous = false;
  }
  return traits;
}

constexpr int oldest_release = 8;
constexpr int newest_release = 25;
constexpr auto traits_by_release = [] {
  std::array<JdkTraits, newest_release - oldest_release + 1> all;
  for (int jdk = oldest_release; jdk <= newest_release; ++jdk) all[jdk - oldest_release] = traits_in(jdk);
  return all;
}();

}  // namespace

const JdkTraits& traits_of(int jdk) {
  return traits_by_release[std::clamp(jdk, oldest_release, newest_release) - oldest_release];
}

}  // namespace heapcast
