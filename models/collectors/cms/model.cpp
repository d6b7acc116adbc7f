#include <algorithm>
#include <array>

#include "models/collectors/cms/events.hpp"
#include "models/collectors/cms/replay.hpp"
#include "models/collectors/parts/generations/own_memory.hpp"
#include "models/collectors/parts/generations/sizes.hpp"
#include "models/collectors/registry.hpp"
#include "models/jvm/flag_rows.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast::cms {

namespace {

constexpr std::array own_jdks{8, 11};
constexpr int removed_in_jdk = 14;

template <auto Member>
CostField logged_figure(Scenario& scenario) {
  return &(scenario.plug_ins.get<LoggedCycles>().*Member);
}

constexpr CostRange any_occupancy{0, max_heap_size.real()};
constexpr CostRange any_length{0, seconds(30 * 24 * 3600).real()};

// clang-format off
constexpr auto logged_figures = std::to_array<CostSpec>({
    {"first_cycle_at", logged_figure<&LoggedCycles::first_at>, any_occupancy, CostSource::fitted, "old occupancy that began the first cycle; 0 where no log was fitted"},
    {"later_cycles_at", logged_figure<&LoggedCycles::later_at>, any_occupancy, CostSource::fitted, "old occupancy that began the others"},
    {"cycle_length", logged_figure<&LoggedCycles::length>, any_length, CostSource::fitted, "from the Initial Mark to the end of the sweep"},
    {"initial_mark", logged_figure<&LoggedCycles::initial_mark>, any_length, CostSource::fitted, "the Initial Mark pause"},
    {"remark", logged_figure<&LoggedCycles::remark>, any_length, CostSource::fitted, "the Remark pause"},
});
// clang-format on

// The log shows what these did. JDK 14 still passes over the second group.
constexpr auto replayed_flags = std::to_array<OtherFlagGroup>({
    {{OtherFlag::Effect::none, 11},
     "UseCMSCompactAtFullCollection CMSFullGCsBeforeCompaction UseCMSCollectionPassing CMSIncremental* "
     "CMSPermGen* PrintCMS*"},
    {{OtherFlag::Effect::none, 15},
     "CMS* UseCMS* FLS* ParGCCardsPerStrideChunk ParGCStridesPerThread ParGCTrimOverflow "
     "ParGCUseLocalOverflow "
     "ParGCDesiredObjsFromOverflowList ResizeOldPLAB OldPLABWeight"},
});

void apply_cms_ergonomics(FlagSet& flags, int cpus, Bytes memory) {
  if (flags.release >= removed_in_jdk) {
    flags.refuse("CMS (-XX:+UseConcMarkSweepGC) was removed in JDK {}; choose {}", removed_in_jdk,
                 collector_switches());
  }
  flags.suggest("ParallelGCThreads", usual_pause_workers(cpus));
  flags.set("ParallelGCThreads", std::max<std::int64_t>(flags.integer("ParallelGCThreads"), 1));
  if (!flags.given("SurvivorRatio")) flags.suggest("MaxTenuringThreshold", std::int64_t{6});
  generations::choose_generation_sizes(flags, memory, space_alignment);
  if (flags.given("MaxNewSize") || flags.given("NewRatio")) return;

  const Bytes by_workers =
      space_alignment * floor_div(young_per_worker * flags.integer("ParallelGCThreads"), space_alignment);
  const Bytes most = std::min(flags.size("MaxNewSize"), by_workers);
  if (flags.given("NewSize")) return flags.set("MaxNewSize", std::max(most, flags.size("NewSize")));
  flags.set("MaxNewSize", most);
  flags.set("NewSize", flags.size("MinHeapSize") > most ? most : std::min(most, flags.size("NewSize")));
}

}  // namespace

const CollectorModel& model() {
  static const CollectorModel cms{
      .name = "cms",
      .title = "CMS",
      .generational = true,
      .flags = {.selector = {"UseConcMarkSweepGC", flag_rows::on_off, flag_rows::product, "false",
                             "collect with CMS, whose logs are read and fitted; until JDK 13"},
                .borrowed =
                    "NewSize MaxNewSize NewRatio SurvivorRatio TargetSurvivorRatio MaxTenuringThreshold "
                    "AlwaysTenure NeverTenure MinHeapFreeRatio MaxHeapFreeRatio MinHeapDeltaBytes",
                .unsimulated = "ExplicitGCInvokesConcurrent MaxHeapFreeRatio",
                .headline = "NewSize MaxNewSize SurvivorRatio",
                .unmodelled = replayed_flags},
      .apply_ergonomics = apply_cms_ergonomics,
      .region_size = generations::region_size_of,
      .costs = logged_figures,
      .costs_help = "what a log of CMS showed of its cycles, which are replayed and not simulated",
      .events = {.pauses = event::pauses, .shortage_causes = event::own_causes},
      .make = make_replay,
      .jdks = own_jdks,
      .spare_regions = generations::spare_regions,
      .own_predictor = "padded_average",
      .own_memory = generations::own_memory,
      .follows_each_release = true,
      .only_replayed = true,
  };
  return cms;
}

}  // namespace heapcast::cms
