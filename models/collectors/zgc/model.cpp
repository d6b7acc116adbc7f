#include <array>

#include "models/collectors/zgc/collector.hpp"
#include "models/collectors/zgc/costs.hpp"
#include "models/collectors/zgc/director.hpp"
#include "models/collectors/zgc/events.hpp"
#include "models/collectors/zgc/flags.hpp"
#include "models/collectors/zgc/own_memory.hpp"

namespace heapcast::zgc {

namespace {

template <auto Member>
CostField own_cost(Scenario& scenario) {
  return &(scenario.plug_ins.get<ZgcCosts>().*Member);
}

// clang-format off
constexpr auto own_costs = std::to_array<CostSpec>({
    {"marking_factor", own_cost<&ZgcCosts::marking_factor>, any_cost_factor, CostSource::guess, "on the shared cost of marking", {"zgc_marking", 0.4}},
    {"marking_fixed", own_cost<&ZgcCosts::marking_fixed>, any_cost_time, CostSource::guess, "what every marking takes at least", {"zgc_roots", 0.4}},
    {"roots_factor", own_cost<&ZgcCosts::roots_factor>, any_cost_factor, CostSource::guess, "marking from classes, on their cost in a Full GC", {"zgc_roots", 0.4}},
    {"relocation_factor", own_cost<&ZgcCosts::relocation_factor>, any_cost_factor, CostSource::guess, "on the shared cost of copying", {"zgc_relocation", 0.6}},
    {"unloading_factor", own_cost<&ZgcCosts::unloading_factor>, any_cost_factor, CostSource::guess, "references and unloading, on the classes' cost in a Full GC", {"zgc_unloading", 0.5}},
    {"selection", own_cost<&ZgcCosts::selection>, any_cost_time, CostSource::guess, "what choosing the pages to relocate takes at least", {"zgc_selection", 0.5}},
    {"pause", own_cost<&ZgcCosts::pause>, any_cost_time, CostSource::guess, "every pause", {"zgc_pauses", 0.5}},
    {"barrier_slowdown", own_cost<&ZgcCosts::barrier_slowdown>, any_slowdown, CostSource::guess, "of the program's CPU time, between cycles", {"zgc_barriers", 0.7}},
    {"cycle_slowdown", own_cost<&ZgcCosts::cycle_slowdown>, any_slowdown, CostSource::guess, "the same during a cycle", {"zgc_barriers", 0.7}},
});

constexpr auto decisions = std::to_array<Decision>({
    {"zgc_director", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ZgcChoices>().director; }, "decides when ZGC collects, and with how many workers"},
});
// clang-format on

// The flags that tuning guides name.
constexpr auto knobs = std::to_array<Knob>({
    {"ZAllocationSpikeTolerance", "1 3 5"},
    {"ZFragmentationLimit", "10 40"},
    {"ZProactive", "false"},
});

constexpr std::array shortage_causes{trigger::stall,  trigger::rate,  trigger::high_usage,
                                     trigger::warmup, trigger::timer, trigger::proactive};

constexpr std::array other_modes{CollectorMode{"Generational ZGC", "-XX:+ZGenerational", 21, 22}};

}  // namespace

const CollectorModel& model() {
  static const CollectorModel zgc{
      .name = "zgc",
      .title = "ZGC",
      .flags = collector_flags(),
      .apply_ergonomics = apply_ergonomics,
      .warn_of_conflicts = warn_of_conflicts,
      .region_size = [](const Jvm& jvm) { return region_size_for(jvm.size("MaxHeapSize")); },
      .costs = own_costs,
      .costs_help = "ZGC's work, mostly as factors on the costs above",
      .events = {event::pauses, event::phases, shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics =
          [](Registry& all) {
            add_hotspot_rule<HotSpotDirector>(all.plug_ins.get<ZgcCatalogs>().director,
                                              "the director's rules, in their order");
          },
      .make = make_collector,
      .other_modes = other_modes,
      .takes_census = is_generational,
      .own_memory = own_memory,
  };
  return zgc;
}

}  // namespace heapcast::zgc
