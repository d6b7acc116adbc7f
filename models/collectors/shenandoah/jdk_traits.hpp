#pragma once

#include <cstdint>

namespace heapcast {

/// After which collections an allocation that keeps failing is given up.
enum class GiveUp : std::uint8_t { after_futile_collections, after_futile_full_gc, after_any_full_gc };

/// How Shenandoah differs between the modelled JDKs.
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
  bool dynamic_workers = true;   ///< by default
  bool has_iu_mode = true;
  bool bounds_control_interval = false;
  bool has_generational_mode = false;
};

constexpr ShenandoahTraits shenandoah_traits(int jdk) {
  if (jdk < 21) return {};
  if (jdk < 25) return {.give_up = GiveUp::after_futile_full_gc};
  return {.give_up = GiveUp::after_any_full_gc,
          .loads_cds_heap_data = true,
          .partitioned_free_set = true,
          .minimum_free_ignores_soft_max = true,
          .scores_free_before_sampling = true,
          .degeneration_is_unpunished = true,
          .penalty_needs_idle_polls = true,
          .pacer_retries = true,
          .uses_handshakes = true,
          .dynamic_workers = false,
          .has_iu_mode = false,
          .bounds_control_interval = true,
          .has_generational_mode = true};
}

}  // namespace heapcast
