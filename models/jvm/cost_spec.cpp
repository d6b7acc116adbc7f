#include "models/jvm/cost_spec.hpp"

#include <array>

namespace heapcast {

namespace {

// clang-format off
constexpr auto shared_cost_rows = std::to_array<CostSpec>({
    {"pause_fixed", shared_cost<&Costs::pause_fixed>, any_cost_time, CostSource::fitted, "serial work in every young pause"},
    {"roots", shared_cost<&Costs::roots>, any_cost_time, CostSource::fitted, "scanning stacks, classes and code; shared by the workers"},
    {"per_region", shared_cost<&Costs::per_region>, any_cost_time, CostSource::fitted, "choosing and freeing one collected region"},
    {"copy_per_mib", shared_cost<&Costs::copy_per_mib>, any_cost_time, CostSource::fitted, "copying, by volume"},
    {"copy_per_million_objects", shared_cost<&Costs::copy_per_million_objects>, any_cost_time, CostSource::fitted, "copying, by count"},
    {"update_per_million_references", shared_cost<&Costs::update_per_million_references>, any_cost_time, CostSource::fitted, "following the slots of reference arrays"},
    {"scan_per_thousand_cards", shared_cost<&Costs::scan_per_thousand_cards>, any_cost_time, CostSource::fitted, "scanning dirty cards"},
    {"recopy_factor", shared_cost<&Costs::recopy_factor>, any_cost_factor, CostSource::fitted, "copying a survivor again, relative to copying it out of eden"},
    {"held_after_overflow", shared_cost<&Costs::held_after_overflow>, any_cost_share, CostSource::fitted, "of the dead survivors, those that promoted objects keep alive after survivor space overflowed"},
    {"serial_share", shared_cost<&Costs::serial_share>, any_cost_share, CostSource::fitted, "of copying and of a Full GC, the part that workers cannot share"},
    {"worker_start", shared_cost<&Costs::worker_start>, any_cost_time, CostSource::guess, "waking one more worker"},
    {"steal", shared_cost<&Costs::steal>, any_cost_time, CostSource::guess, "one successful steal"},
    {"scan_state", shared_cost<&Costs::scan_state>, any_cost_time, CostSource::guess, "building one worker's scan state"},
    {"scan_state_per_thousand_regions", shared_cost<&Costs::scan_state_per_thousand_regions>, any_cost_time, CostSource::guess, "that state's array of young regions"},
    {"mark_per_mib", shared_cost<&Costs::mark_per_mib>, any_cost_time, CostSource::fitted, "concurrent marking, by live volume"},
    {"mark_per_million_objects", shared_cost<&Costs::mark_per_million_objects>, any_cost_time, CostSource::fitted, "concurrent marking, by count"},
    {"full_gc_factor", shared_cost<&Costs::full_gc_factor>, any_cost_factor, CostSource::fitted, "a Full GC, relative to copying the same live data"},
    {"first_touch_per_mib", shared_cost<&Costs::first_touch_per_mib>, any_cost_time, CostSource::fitted, "page faults in memory that was not pre-touched"},
    {"noise", shared_cost<&Costs::noise>, {0, 5}, CostSource::fitted, "log-normal sigma of a pause's or a phase's work"},
});
// clang-format on

}  // namespace

std::span<const CostSpec> shared_costs() {
  return shared_cost_rows;
}

}  // namespace heapcast
