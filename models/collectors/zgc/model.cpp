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
    {"marking_factor", own_cost<&ZgcCosts::marking_factor>, any_cost_factor, CostSource::guess, "factor on the shared cost of marking", {"zgc_marking", 0.4}},
    {"marking_fixed", own_cost<&ZgcCosts::marking_fixed>, any_cost_time, CostSource::guess, "the least that any marking takes", {"zgc_roots", 0.4}},
    {"roots_factor", own_cost<&ZgcCosts::roots_factor>, any_cost_factor, CostSource::guess, "marking from classes, as a factor on their cost in a Full GC", {"zgc_roots", 0.4}},
    {"relocation_factor", own_cost<&ZgcCosts::relocation_factor>, any_cost_factor, CostSource::guess, "factor on the shared cost of copying", {"zgc_relocation", 0.6}},
    {"unloading_factor", own_cost<&ZgcCosts::unloading_factor>, any_cost_factor, CostSource::guess, "reference processing and class unloading, as a factor on the classes' cost in a Full GC", {"zgc_unloading", 0.5}},
    {"selection", own_cost<&ZgcCosts::selection>, any_cost_time, CostSource::guess, "the least that choosing the pages to relocate takes", {"zgc_selection", 0.5}},
    {"pause", own_cost<&ZgcCosts::pause>, any_cost_time, CostSource::guess, "the length of every pause", {"zgc_pauses", 0.5}},
    {"barrier_slowdown", own_cost<&ZgcCosts::barrier_slowdown>, any_slowdown, CostSource::guess, "extra CPU time of the application for barriers between cycles, as a share", {"zgc_barriers", 0.7}},
    {"cycle_slowdown", own_cost<&ZgcCosts::cycle_slowdown>, any_slowdown, CostSource::guess, "extra CPU time of the application for barriers during a cycle, as a share", {"zgc_barriers", 0.7}},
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
      .costs_help = "the costs of ZGC's work, mostly as factors on the shared costs",
      .events = {event::pauses, event::phases, shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics =
          [](Registry& all) {
            add_hotspot_rule<HotSpotDirector>(all.plug_ins.get<ZgcCatalogs>().director,
                                              "the rules of ZGC's director, in HotSpot's order");
          },
      .make = make_collector,
      .other_modes = other_modes,
      .takes_census = is_generational,
      .own_memory = own_memory,
  };
  return zgc;
}

}  // namespace heapcast::zgc
