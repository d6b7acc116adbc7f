#include <array>

#include "models/collectors/shenandoah/collector.hpp"
#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "models/collectors/shenandoah/ergonomics.hpp"
#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/flags.hpp"
#include "models/collectors/shenandoah/own_memory.hpp"
#include "models/collectors/shenandoah/settings.hpp"
#include "models/registry.hpp"

namespace heapcast::shenandoah {

namespace {

template <auto Member>
CostField own_cost(Scenario& scenario) {
  return &(scenario.costs.shenandoah.*Member);
}

// clang-format off
constexpr auto own_costs = std::to_array<CostSpec>({
    {"marking_factor", own_cost<&ShenandoahCosts::marking_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of marking", {"shenandoah_marking", 0.4}},
    {"evacuation_factor", own_cost<&ShenandoahCosts::evacuation_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of copying", {"shenandoah_evacuation", 0.6}},
    {"update_factor", own_cost<&ShenandoahCosts::update_factor>, any_cost_factor, CostSource::fitted, "updating references, relative to marking the same objects", {"shenandoah_updating", 0.5}},
    {"pause", own_cost<&ShenandoahCosts::pause>, any_cost_time, CostSource::fitted, "the least that any pause takes", {"shenandoah_pauses", 0.5}},
    {"per_thousand_regions", own_cost<&ShenandoahCosts::per_thousand_regions>, any_cost_time, CostSource::fitted, "one pass over the regions in a pause", {"shenandoah_pauses", 0.5}},
    {"clear_marks_per_gib", own_cost<&ShenandoahCosts::clear_marks_per_gib>, any_cost_time, CostSource::fitted, "clearing the mark bitmap, per GiB of heap in use", {"shenandoah_clearing", 0.5}},
    {"class_unloading", own_cost<&ShenandoahCosts::class_unloading>, any_cost_time, CostSource::fitted, "class unloading for 1 MiB of metaspace, dead or alive; it grows with the square root of the size", {"shenandoah_unloading", 0.5}},
    {"barrier_slowdown", own_cost<&ShenandoahCosts::barrier_slowdown>, any_slowdown, CostSource::fitted, "extra CPU time of the application for barriers between cycles, as a share", {"shenandoah_barriers", 0.7}},
    {"cycle_slowdown", own_cost<&ShenandoahCosts::cycle_slowdown>, any_slowdown, CostSource::fitted, "extra CPU time of the application for barriers during a cycle, as a share", {"shenandoah_barriers", 0.7}},
    {"roots", own_cost<&ShenandoahCosts::roots>, any_cost_time, CostSource::fitted, "added to each phase that scans roots, for a program with much code", {"shenandoah_roots", 0.8}},
    {"remembered_factor", own_cost<&ShenandoahCosts::remembered_factor>, any_cost_factor, CostSource::guess, "generational mode: factor on the cost of scanning dirty cards and newly promoted objects", {"shenandoah_remembered", 0.7}},
    {"old_marking_factor", own_cost<&ShenandoahCosts::old_marking_factor>, any_cost_factor, CostSource::guess, "generational mode: marking old objects, relative to young ones", {"shenandoah_old_marking", 0.4}},
});
// clang-format on

// clang-format off
constexpr auto decisions = std::to_array<Decision>({
    {"shenandoah_trigger", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.shenandoah_trigger; }, "decides when Shenandoah starts a cycle"},
});
// clang-format on

// The flags that tuning guides name, at values on either side of HotSpot's default.
constexpr auto knobs = std::to_array<Knob>({
    {"ShenandoahGCHeuristics", "adaptive static compact"},
    {"ShenandoahAllocSpikeFactor", "0 15 30"},
    {"ShenandoahMinFreeThreshold", "5 25 40"},
    {"ShenandoahGarbageThreshold", "10 50"},
    {"ShenandoahEvacReserve", "10"},
});

constexpr std::array other_modes{
    CollectorMode{"Generational Shenandoah", "-XX:ShenandoahGCMode=generational", 25}};

}  // namespace

const CollectorModel& model() {
  static const CollectorModel shenandoah{
      .name = "shenandoah",
      .title = "Shenandoah",
      .flags = collector_flags(),
      .apply_ergonomics = apply_shenandoah_ergonomics,
      .warn_of_conflicts = warn_of_conflicts,
      .region_size = [](const Jvm& jvm) { return jvm.size("ShenandoahRegionSize"); },
      .costs = own_costs,
      .costs_help = "the costs of Shenandoah's work, mostly as factors on the shared costs",
      .events = {event::pauses, event::phases, event::shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics = [](Registry& all) { add_cycle_triggers(all.shenandoah_triggers); },
      .make = make_collector,
      .other_modes = other_modes,
      .takes_census = is_generational,
      .own_memory = own_memory,
  };
  return shenandoah;
}

}  // namespace heapcast::shenandoah
