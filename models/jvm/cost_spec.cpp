#include "models/jvm/cost_spec.hpp"

#include <array>

namespace heapcast {

namespace {

// clang-format off
constexpr auto shared_cost_rows = std::to_array<CostSpec>({
    {"pause_fixed", shared_cost<&Costs::pause_fixed>, any_cost_time, CostSource::fitted, "serial work in every young pause", {"pause_fixed", 0.3}},
    {"roots", shared_cost<&Costs::roots>, any_cost_time, CostSource::fitted, "scanning stacks, classes and code; shared by the workers", {"roots", 0.4}},
    {"per_region", shared_cost<&Costs::per_region>, any_cost_time, CostSource::fitted, "choosing and freeing one collected region", {"per_region", 0.4}},
    {"copy_per_mib", shared_cost<&Costs::copy_per_mib>, any_cost_time, CostSource::fitted, "copying 1 MiB of objects"},
    {"copy_per_million_objects", shared_cost<&Costs::copy_per_million_objects>, any_cost_time, CostSource::fitted, "copying a million objects, on top of the cost of their bytes"},
    {"update_per_million_references", shared_cost<&Costs::update_per_million_references>, any_cost_time, CostSource::fitted, "following the slots of reference arrays", {"reference_arrays", 1}},
    {"scan_per_thousand_cards", shared_cost<&Costs::scan_per_thousand_cards>, any_cost_time, CostSource::fitted, "scanning dirty cards", {"cards", 0.5}},
    {"recopy_factor", shared_cost<&Costs::recopy_factor>, any_cost_factor, CostSource::fitted, "copying a survivor again, relative to copying it out of eden", {"recopying", 0.3}},
    {"held_after_overflow", shared_cost<&Costs::held_after_overflow>, any_cost_share, CostSource::fitted, "the share of dead survivors that promoted objects keep alive after survivor space overflowed"},
    {"serial_share", shared_cost<&Costs::serial_share>, any_cost_share, CostSource::fitted, "the share of copying and of a Full GC that cannot run in parallel", {"serial_share", 0.4}},
    {"worker_start", shared_cost<&Costs::worker_start>, any_cost_time, CostSource::guess, "waking one more worker"},
    {"steal", shared_cost<&Costs::steal>, any_cost_time, CostSource::guess, "one successful work steal between GC threads"},
    {"scan_state", shared_cost<&Costs::scan_state>, any_cost_time, CostSource::guess, "building one worker's scan state"},
    {"scan_state_per_thousand_regions", shared_cost<&Costs::scan_state_per_thousand_regions>, any_cost_time, CostSource::guess, "building the array of young regions in a worker's scan state"},
    {"mark_per_mib", shared_cost<&Costs::mark_per_mib>, any_cost_time, CostSource::fitted, "concurrent marking of 1 MiB of live data"},
    {"mark_per_million_objects", shared_cost<&Costs::mark_per_million_objects>, any_cost_time, CostSource::fitted, "concurrent marking of a million objects, on top of the cost of their bytes"},
    {"full_gc_factor", shared_cost<&Costs::full_gc_factor>, any_cost_factor, CostSource::fitted, "a Full GC, relative to copying the same live data", {"full_gc_live", 0.12}},
    {"first_touch_per_mib", shared_cost<&Costs::first_touch_per_mib>, any_cost_time, CostSource::fitted, "page faults in memory that was not pre-touched", {"first_touch", 0.5}},
    {"noise", shared_cost<&Costs::noise>, {0, 5}, CostSource::fitted, "random variation in the work of a pause or phase, as a log-normal sigma"},
    {"per_collected_gib", shared_cost<&Costs::per_collected_gib>, any_cost_time, CostSource::fitted, "clearing the cards of the collected regions", {"per_region", 0.4}},
    {"full_gc_fixed", shared_cost<&Costs::full_gc_fixed>, any_cost_time, CostSource::fitted, "the least that any Full GC takes", {"full_gc_fixed", 0.3}},
    {"full_gc_per_class_mib", shared_cost<&Costs::full_gc_per_class_mib>, any_cost_time, CostSource::fitted, "a Full GC, per MiB of class metadata", {"full_gc_fixed", 0.3}},
    {"full_gc_per_used_gib", shared_cost<&Costs::full_gc_per_used_gib>, any_cost_time, CostSource::fitted, "a Full GC, per GiB in use before it, dead or alive", {"full_gc_used", 0.25}},
    {"full_gc_per_committed_gib", shared_cost<&Costs::full_gc_per_committed_gib>, any_cost_time, CostSource::fitted, "a Full GC, per GiB of committed heap", {"full_gc_committed", 0.25}},
    {"fixed_noise_factor", shared_cost<&Costs::fixed_noise_factor>, {0, 100}, CostSource::fitted, "factor on `noise` for the fixed part of a young pause"},
    {"full_gc_noise_factor", shared_cost<&Costs::full_gc_noise_factor>, {0, 100}, CostSource::fitted, "factor on `noise` for a Full GC"},
    {"starvation", shared_cost<&Costs::starvation>, {1, 1000}, CostSource::guess, "CPU starvation: the wall time of GC work divided by its CPU time"},
});
// clang-format on

}  // namespace

std::span<const CostSpec> shared_costs() {
  return shared_cost_rows;
}

}  // namespace heapcast
