#include <array>

#include "models/collectors/g1/collection_set.hpp"
#include "models/collectors/g1/collector.hpp"
#include "models/collectors/g1/ergonomics.hpp"
#include "models/collectors/g1/events.hpp"
#include "models/collectors/g1/feedback_sizing.hpp"
#include "models/collectors/g1/flags.hpp"
#include "models/collectors/g1/heap_sizing.hpp"
#include "models/collectors/g1/marking_trigger.hpp"
#include "models/collectors/g1/mortality_tenuring.hpp"
#include "models/collectors/g1/own_memory.hpp"
#include "models/collectors/g1/tenuring.hpp"
#include "models/collectors/g1/young_sizing.hpp"
#include "models/predictors/predictors.hpp"
#include "models/registry.hpp"

namespace heapcast::g1 {

namespace {

// clang-format off
constexpr auto own_costs = std::to_array<CostSpec>({
    {"merge_per_thousand_cards", shared_cost<&Costs::merge_per_thousand_cards>, any_cost_time, CostSource::fitted, "merging remembered sets and card buffers"},
    {"cards_per_old_mib", shared_cost<&Costs::cards_per_old_mib>, {0, 1e6}, CostSource::guess, "cards that point into 1 MiB of live old data, which a mixed pause must scan", {"old_cards", 0.8}},
    {"marking_slowdown", shared_cost<&Costs::marking_slowdown>, any_slowdown, CostSource::fitted, "extra CPU time of the application during a G1 marking cycle, as a share", {"marking_slowdown", 0.5}},
    {"live_data_per_visit", shared_cost<&Costs::live_data_per_visit>, {8, gib(32).real()}, CostSource::fitted, "how much is copied out of one region before moving to another; with less, more regions fail when to-space runs out", {"data_per_visit", 0.6}},
    {"rebuild_share", shared_cost<&Costs::rebuild_share>, {0, 1000}, CostSource::fitted, "rebuilding remembered sets, relative to marking", {"rebuilding", 0.6}},
    {"remark", shared_cost<&Costs::remark>, any_cost_time, CostSource::fitted, "the Remark pause", {"remark", 0.4}},
    {"cycle_marking_factor", shared_cost<&Costs::cycle_marking_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of marking, for a G1 cycle", {"cycle_marking", 0.6}},
    {"cleanup", shared_cost<&Costs::cleanup>, any_cost_time, CostSource::fitted, "the Cleanup pause", {"remark", 0.4}},
});
// clang-format on

// clang-format off
constexpr auto decisions = std::to_array<Decision>({
    {"young_sizing", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.young_sizing; }, "chooses the size of G1's young generation"},
    {"tenuring", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.tenuring; }, "chooses the age of promotion"},
    {"marking_trigger", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.marking_trigger; }, "decides when G1 starts marking"},
    {"collection_set", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.collection_set; }, "chooses the old regions of a mixed collection"},
    {"heap_sizing", [](Scenario& s) -> HeuristicChoice& { return s.heuristics.heap_sizing; }, "grows and shrinks the heap"},
});
// clang-format on

constexpr std::array recorded_jdks{8, 11, 17, 21, 25};

// The flags that tuning guides name, at values on either side of HotSpot's default.
constexpr auto knobs = std::to_array<Knob>({
    {"G1HeapRegionSize", "2m 4m 8m 16m 32m", true},
    // Adaptive IHOP forgets the given threshold after three cycles.
    {"InitiatingHeapOccupancyPercent", "20 35 50 65 80", false, "-XX:-G1UseAdaptiveIHOP"},
    {"G1ReservePercent", "5 20 30"},
    {"MaxTenuringThreshold", "1 4"},
    {"G1MixedGCCountTarget", "2 16 32"},
    {"G1HeapWastePercent", "1 10"},
    {"G1MaxNewSizePercent", "5 10 20 35 80"},
    {"G1NewSizePercent", "1 20 40"},
    {"G1MixedGCLiveThresholdPercent", "65 95"},
});

/// For a heuristic that needs the JVM's flags and nothing else.
template <class Heuristic>
std::unique_ptr<Heuristic> from_flags(HeuristicSetup& setup) {
  return std::make_unique<Heuristic>(setup.jvm());
}

void add_heuristics(Registry& all) {
  all.survivor_predictors.add(
      "hotspot", "the simulated JDK's own predictor: a decaying mean per region age, plus a safety margin",
      [](HeuristicSetup& setup) { return make_hotspot_predictor(setup, setup.jvm().release().feature); });
  for (const int jdk : {17, 21, 25}) {
    all.survivor_predictors.add("jdk" + std::to_string(jdk),
                                "the predictor of that JDK release, used on any JDK",
                                [jdk](HeuristicSetup& setup) { return make_hotspot_predictor(setup, jdk); });
  }

  all.young_sizings.add("hotspot", "the largest eden that fits the pause goal",
                        from_flags<HotSpotYoungSizing>);
  all.young_sizings.add("feedback",
                        "like hotspot, but aims lower by as much as recent pauses overran their predictions",
                        make_feedback_sizing);
  all.tenuring_rules.add("hotspot", "keeps survivor space half full", from_flags<HotSpotTenuring>);
  all.tenuring_rules.add("mortality",
                         "like hotspot, but promotes at the first age at which most objects last",
                         make_mortality_tenuring);
  all.marking_triggers.add("hotspot", "static or adaptive IHOP", from_flags<HotSpotMarkingTrigger>);
  all.collection_set_choosers.add("hotspot",
                                  "first the regions that free the most garbage for their pause time",
                                  from_flags<HotSpotCollectionSet>);
  all.heap_sizings.add(
      "hotspot",
      "grows when GC takes too much time, and keeps free space between MinHeapFreeRatio and MaxHeapFreeRatio",
      from_flags<HotSpotHeapSizing>);
}

}  // namespace

const CollectorModel& model() {
  static const CollectorModel g1{
      .name = "g1",
      .title = "G1",
      .generational = true,
      .flags = collector_flags(),
      .apply_ergonomics = apply_g1_ergonomics,
      .warn_of_conflicts = warn_of_conflicts,
      .region_size = [](const Jvm& jvm) { return jvm.size("G1HeapRegionSize"); },
      .costs = own_costs,
      .events = {event::pauses, event::phases, event::shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics = add_heuristics,
      .make = make_collector,
      .jdks = recorded_jdks,
      .own_memory = own_memory,
      .follows_each_release = true,
  };
  return g1;
}

}  // namespace heapcast::g1
