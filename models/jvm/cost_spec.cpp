#include "models/jvm/cost_spec.hpp"

#include <array>

namespace heapcast {

namespace {

// clang-format off
constexpr auto shared_cost_rows = std::to_array<CostSpec>({
    {"pause_fixed", shared_cost<&Costs::pause_fixed>, any_cost_time, CostSource::fitted, "serial work in every young pause", {"pause_fixed", 0.3}},
    {"roots", shared_cost<&Costs::roots>, any_cost_time, CostSource::fitted, "scanning stacks, classes and code; shared by the workers", {"roots", 0.4}},
    {"per_region", shared_cost<&Costs::per_region>, any_cost_time, CostSource::fitted, "choosing and freeing one collected region", {"per_region", 0.4}},
    {"copy_per_mib", shared_cost<&Costs::copy_per_mib>, any_cost_time, CostSource::fitted, "copying, by volume"},
    {"copy_per_million_objects", shared_cost<&Costs::copy_per_million_objects>, any_cost_time, CostSource::fitted, "copying, by count"},
    {"update_per_million_references", shared_cost<&Costs::update_per_million_references>, any_cost_time, CostSource::fitted, "following the slots of reference arrays", {"reference_arrays", 1}},
    {"scan_per_thousand_cards", shared_cost<&Costs::scan_per_thousand_cards>, any_cost_time, CostSource::fitted, "scanning dirty cards", {"cards", 0.5}},
    {"recopy_factor", shared_cost<&Costs::recopy_factor>, any_cost_factor, CostSource::fitted, "copying a survivor again, relative to copying it out of eden", {"recopying", 0.3}},
    {"held_after_overflow", shared_cost<&Costs::held_after_overflow>, any_cost_share, CostSource::fitted, "of the dead survivors, those that promoted objects keep alive after survivor space overflowed"},
    {"serial_share", shared_cost<&Costs::serial_share>, any_cost_share, CostSource::fitted, "of copying and of a Full GC, the part that workers cannot share", {"serial_share", 0.4}},
    {"worker_start", shared_cost<&Costs::worker_start>, any_cost_time, CostSource::guess, "waking one more worker"},
    {"steal", shared_cost<&Costs::steal>, any_cost_time, CostSource::guess, "one successful steal"},
    {"scan_state", shared_cost<&Costs::scan_state>, any_cost_time, CostSource::guess, "building one worker's scan state"},
    {"scan_state_per_thousand_regions", shared_cost<&Costs::scan_state_per_thousand_regions>, any_cost_time, CostSource::guess, "that state's array of young regions"},
    {"mark_per_mib", shared_cost<&Costs::mark_per_mib>, any_cost_time, CostSource::fitted, "concurrent marking, by live volume"},
    {"mark_per_million_objects", shared_cost<&Costs::mark_per_million_objects>, any_cost_time, CostSource::fitted, "concurrent marking, by count"},
    {"full_gc_factor", shared_cost<&Costs::full_gc_factor>, any_cost_factor, CostSource::fitted, "a Full GC, relative to copying the same live data", {"full_gc_live", 0.12}},
    {"first_touch_per_mib", shared_cost<&Costs::first_touch_per_mib>, any_cost_time, CostSource::fitted, "page faults in memory that was not pre-touched", {"first_touch", 0.5}},
    {"noise", shared_cost<&Costs::noise>, {0, 5}, CostSource::fitted, "log-normal sigma of a pause's or a phase's work"},
    {"per_collected_gib", shared_cost<&Costs::per_collected_gib>, any_cost_time, CostSource::fitted, "clearing the cards of the collected regions", {"per_region", 0.4}},
    {"full_gc_fixed", shared_cost<&Costs::full_gc_fixed>, any_cost_time, CostSource::fitted, "what every Full GC takes at least", {"full_gc_fixed", 0.3}},
    {"full_gc_per_class_mib", shared_cost<&Costs::full_gc_per_class_mib>, any_cost_time, CostSource::fitted, "a Full GC, per MiB of class metadata", {"full_gc_fixed", 0.3}},
    {"full_gc_per_used_gib", shared_cost<&Costs::full_gc_per_used_gib>, any_cost_time, CostSource::fitted, "a Full GC, per GiB in use before it, dead or alive", {"full_gc_used", 0.25}},
    {"full_gc_per_committed_gib", shared_cost<&Costs::full_gc_per_committed_gib>, any_cost_time, CostSource::fitted, "a Full GC, per GiB of committed heap", {"full_gc_committed", 0.25}},
    {"fixed_noise_factor", shared_cost<&Costs::fixed_noise_factor>, {0, 100}, CostSource::fitted, "on noise, for the fixed part of a young pause"},
    {"full_gc_noise_factor", shared_cost<&Costs::full_gc_noise_factor>, {0, 100}, CostSource::fitted, "on noise, for a Full GC"},
    {"starvation", shared_cost<&Costs::starvation>, {1, 1000}, CostSource::guess, "how many times longer collector work takes than the CPU time that it gets"},
});
// clang-format on

}  // namespace

std::span<const CostSpec> shared_costs() {
  return shared_cost_rows;
}

}  // namespace heapcast
