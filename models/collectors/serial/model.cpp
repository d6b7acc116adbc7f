#include <array>

#include "models/collectors/collector_model.hpp"
#include "models/collectors/parts/generations/events.hpp"
#include "models/collectors/parts/generations/own_memory.hpp"
#include "models/collectors/serial/collector.hpp"
#include "models/collectors/serial/costs.hpp"
#include "models/collectors/serial/heuristics.hpp"
#include "models/jvm/flag_rows.hpp"

namespace heapcast::serial {

namespace {

using namespace flag_rows;

// clang-format off
constexpr auto own_flags = std::to_array<FlagSpec>({
  {"PretenureSizeThreshold", bytes(), product, "0", "larger objects go straight to the old generation; 0 is off"},
  {"MarkSweepAlwaysCompactCount", whole(1), product, "4", "one Full GC in N compacts the whole heap"},
  {"ShrinkHeapInSteps", on_off, product, "true", "take several Full GCs to give memory back"},
  {"NewSizeThreadIncrease", bytes(), product, "5320", "young generation added for each application thread"},
  {"AdaptiveSizePolicyWeight", percent, product, "10", "weight of the newest sample in the averages of sizes"},
  {"PromotedPadding", whole(), product, "3", "safety margin on the expected promotion, in deviations"},
});

constexpr auto decisions = std::to_array<Decision>({
    {"serial_tenuring", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<SerialChoices>().tenuring; }, "chooses Serial's age of promotion"},
    {"serial_full_gc_trigger", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<SerialChoices>().full_gc_trigger; }, "decides when Serial collects the whole heap"},
    {"serial_dead_space", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<SerialChoices>().dead_space; }, "chooses how much garbage Serial's Full GCs leave uncompacted"},
    {"serial_old_sizing", [](Scenario& s) -> HeuristicChoice& { return s.plug_ins.get<SerialChoices>().old_sizing; }, "grows and shrinks Serial's old generation"},
});
// clang-format on

constexpr auto own_costs = generations::cost_specs<SerialCosts>(
    {"serial_fixed", "serial_copying", "serial_cards", "serial_full_gc_fixed", "serial_full_gc_live",
     "serial_full_gc_walk"});

// The flags that tuning guides name, at values on either side of HotSpot's default.
constexpr auto knobs = std::to_array<Knob>({
    {"NewRatio", "1 3 5 8"},
    {"Xmn", "60% 75%"},
    {"SurvivorRatio", "2 4 16"},
    {"TargetSurvivorRatio", "90"},
    {"MaxTenuringThreshold", "1 4"},
    {"MarkSweepDeadRatio", "0"},
});

void apply_ergonomics(FlagSet& flags, int /*cpus*/, Bytes memory) {
  flags.suggest("GCTimeRatio", std::int64_t{99});
  generations::choose_generation_sizes(flags, memory, space_alignment);
}

void warn_of_conflicts(FlagSet& flags) {
  const bool fixed = flags.size("InitialHeapSize") == flags.size("MaxHeapSize");
  for (const auto* name : {"MinHeapFreeRatio", "MaxHeapFreeRatio"})
    flags.warn_if_defeated(name, fixed, "-Xms equal to -Xmx");
}

void add_heuristics(Registry& all) {
  auto& catalogs = all.plug_ins.get<SerialCatalogs>();
  add_hotspot_rule<HalfFullSurvivors>(catalogs.tenuring, "keeps survivor space half full");
  add_hotspot_rule<PromotionGuarantee>(catalogs.full_gc_trigger,
                                       "when the average promotion may not fit into the old generation");
  add_hotspot_rule<DeadSpace>(catalogs.dead_space,
                              "leaves garbage at the bottom of the heap in three Full GCs of four");
  add_hotspot_rule<FreeRatioSizing>(catalogs.old_sizing,
                                    "keeps free space between MinHeapFreeRatio and MaxHeapFreeRatio");
}

}  // namespace

const CollectorModel& model() {
  static const CollectorModel serial{
      .name = "serial",
      .title = "Serial",
      .generational = true,
      .flags = {.selector = {"UseSerialGC", on_off, product, "false", "collect with Serial"},
                .own = own_flags,
                .borrowed =
                    "NewSize MaxNewSize NewRatio SurvivorRatio TargetSurvivorRatio MaxTenuringThreshold "
                    "AlwaysTenure NeverTenure MinHeapFreeRatio MaxHeapFreeRatio MinHeapDeltaBytes "
                    "MarkSweepDeadRatio",
                .ignored = "ParallelGCThreads ConcGCThreads UseDynamicNumberOfGCThreads HeapSizePerGCThread "
                           "ClassUnloadingWithConcurrentMark ExplicitGCInvokesConcurrent",
                .unsimulated = "MaxMetaspaceExpansion",
                .headline = "NewSize MaxNewSize SurvivorRatio"},
      .apply_ergonomics = apply_ergonomics,
      .warn_of_conflicts = warn_of_conflicts,
      .region_size = generations::region_size_of,
      .costs = own_costs,
      .costs_help = "the costs of Serial's work, mostly as factors on the shared costs",
      .events = {.pauses = generations::pause_events, .shortage_causes = generations::shortage_causes},
      .knobs = knobs,
      .decisions = decisions,
      .add_heuristics = add_heuristics,
      .make = make_collector,
      .jdks = generations::jdks,
      .is_usual = [](int /*jdk*/, bool server_class) { return !server_class; },
      .spare_regions = generations::spare_regions,
      .own_predictor = "padded_average",
      .own_memory = generations::own_memory,
  };
  return serial;
}

}  // namespace heapcast::serial
