#include <array>

#include "models/collectors/parallel/collector.hpp"
#include "models/collectors/parallel/costs.hpp"
#include "models/collectors/parallel/flags.hpp"
#include "models/collectors/parallel/full_gc_rules.hpp"
#include "models/collectors/parallel/heuristics.hpp"
#include "models/collectors/parallel/own_memory.hpp"
#include "models/collectors/parts/generations/events.hpp"

namespace heapcast::parallel {

namespace {

// clang-format off
constexpr auto decisions = std::to_array<Decision>({
    {"parallel_survivors", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ParallelChoices>().survivors; }, "chooses Parallel's survivor size and age of promotion"},
    {"parallel_eden_sizing", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ParallelChoices>().eden_sizing; }, "chooses the size of Parallel's eden"},
    {"parallel_old_sizing", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ParallelChoices>().old_sizing; }, "chooses the free space of Parallel's old generation"},
    {"parallel_full_gc_trigger", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ParallelChoices>().full_gc_trigger; }, "decides when Parallel runs a Full GC"},
    {"parallel_dense_prefix", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<ParallelChoices>().dense_prefix; }, "chooses how much garbage Parallel's Full GCs leave uncompacted"},
});
// clang-format on

constexpr auto own_costs =
    generations::cost_specs<ParallelCosts>({"parallel_fixed", "parallel_copying", "parallel_cards",
                                            "parallel_full_gc_fixed", "parallel_full_gc_live", ""});

// The flags that tuning guides name, at values on either side of HotSpot's default.
constexpr auto knobs = std::to_array<Knob>({
    {"NewRatio", "1 3 5 8"},
    {"Xmn", "60% 75%"},
    {"GCTimeRatio", "4 19"},
    {"SurvivorRatio", "2 4 8 16"},
    {"UseAdaptiveSizePolicy", "false"},
    {"MaxTenuringThreshold", "1 4"},
});

void add_heuristics(Registry& all) {
  auto& catalogs = all.plug_ins.get<ParallelCatalogs>();
  add_hotspot_rule<BalancedTenuring>(catalogs.survivors, "balances the cost of young pauses and Full GCs");
  add_hotspot_rule<EdenForGoals>(catalogs.eden_sizing, "for the pause, throughput and footprint goals");
  add_hotspot_rule<HeadroomForGoals>(catalogs.old_sizing, "for the pause, throughput and footprint goals");
  add_hotspot_rule<PromotionTest>(catalogs.full_gc_trigger,
                                  "when the average promotion may not fit into the old generation");
  add_hotspot_rule<DensePrefix>(catalogs.dense_prefix,
                                "leaves the dense prefix of the old generation in place");
}

}  // namespace

const CollectorModel& model() {
  static const CollectorModel parallel{
      .name = "parallel",
      .title = "Parallel",
      .generational = true,
      .flags = collector_flags(),
      .apply_ergonomics = apply_ergonomics,
      .warn_of_conflicts = warn_of_conflicts,
      .region_size = generations::region_size_of,
      .costs = own_costs,
      .costs_help = "the costs of Parallel's work, mostly as factors on the shared costs",
      .events = {.pauses = generations::pause_events, .shortage_causes = generations::shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics = add_heuristics,
      .make = make_collector,
      .jdks = generations::jdks,
      .is_usual = [](int jdk, bool server_class) { return server_class && jdk == jdk_before_unified_logs; },
      .expand_shorthands = expand_aggressive_heap,
      .spare_regions = generations::spare_regions,
      .own_predictor = "padded_average",
      .own_memory = own_memory,
  };
  return parallel;
}

}  // namespace heapcast::parallel
