#include "models/collectors/parallel/flags.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "models/collectors/parallel/jdk_traits.hpp"
#include "models/collectors/parts/generations/sizes.hpp"
#include "models/jvm/flag_rows.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast::parallel {

namespace {

using namespace flag_rows;

// clang-format off
constexpr auto own_flags = std::to_array<FlagSpec>({
  {"AggressiveHeap", on_off, product, "false", "use Parallel with half of the memory as heap, and large buffers"},
  {"UseAdaptiveSizePolicy", on_off, product, "true", "size the spaces for the pause, throughput and footprint goals"},
  {"UsePSAdaptiveSurvivorSizePolicy", on_off, product, "true", "also adapt the survivor spaces and the tenuring threshold"},
  {"UseAdaptiveGenerationSizePolicyAtMinorCollection", on_off, product, "true", "size eden after young pauses"},
  {"UseAdaptiveGenerationSizePolicyAtMajorCollection", on_off, product, "true", "size both generations after Full GCs"},
  {"UseAdaptiveSizePolicyWithSystemGC", on_off, product, "false", "also resize the generations after System.gc()"},
  {"UseAdaptiveSizePolicyFootprintGoal", on_off, product, "true", "shrink the heap while the pause and throughput goals are met"},
  {"UseAdaptiveSizeDecayMajorGCCost", on_off, product, "true", "discount the cost of a Full GC that was long ago"},
  {"AdaptiveSizeMajorGCDecayTimeScale", whole(), product, "10", "start that discount after this many mean Full GC intervals"},
  {"AdaptiveTimeWeight", percent, product, "25", "weight of the newest sample in the averages of times"},
  {"AdaptiveSizeDecrementScaleFactor", whole(1), product, "4", "a space shrinks by 1/N of its growth step"},
  {"YoungGenerationSizeIncrement", percent, product, "20", "growth step of eden, in %"},
  {"YoungGenerationSizeSupplement", percent, product, "80", "extra % added to eden's growth step at start-up"},
  {"YoungGenerationSizeSupplementDecay", whole(1), product, "8", "young pauses after which eden's extra growth halves"},
  {"TenuredGenerationSizeIncrement", percent, product, "20", "growth step of the old generation's free space, in %"},
  {"TenuredGenerationSizeSupplement", percent, product, "80", "extra % added to the old generation's growth step at start-up"},
  {"TenuredGenerationSizeSupplementDecay", whole(1), product, "2", "Full GCs after which the old generation's extra growth halves"},
  {"PausePadding", whole(), product, "1", "safety margin on the expected pause, in deviations"},
  {"SurvivorPadding", whole(), product, "3", "safety margin on the expected survivors, in deviations"},
  {"InitialSurvivorRatio", whole(), product, "8", "a survivor space starts at 1/N of the young generation"},
  {"MinSurvivorRatio", whole(3), product, "3", "a survivor space is at most 1/N of the young generation"},
  {"InitialTenuringThreshold", whole(0, 16), product, "7", "initial tenuring threshold"},
  {"ThresholdTolerance", percent, product, "10", "% by which young and Full GC costs must differ to move the threshold"},
  {"ScavengeBeforeFullGC", on_off, product, "true/true/-", "a young pause comes before a requested Full GC"},
  {"UseMaximumCompactionOnSystemGC", on_off, product, "true", "System.gc() compacts the whole heap"},
  {"HeapMaximumCompactionInterval", whole(), product, "20", "Full GCs between two that compact the whole heap"},
  {"HeapFirstMaximumCompactionCount", whole(), product, "3/3/-", "number of the first Full GC that compacts the whole heap"},
  {"ParallelOldDeadWoodLimiterMean", percent, product, "50/50/-", "live % of the old generation at which most garbage may stay"},
  {"ParallelOldDeadWoodLimiterStdDev", percent, product, "80/80/-", "how slowly the allowed garbage falls away from that live %"},
  {"UseGCOverheadLimit", on_off, product, "true", "throw OutOfMemoryError when the GC overhead limit is exceeded"},
  {"GCTimeLimit", percent, product, "98", "GC overhead limit: more than this % of the time in pauses"},
  {"GCHeapFreeLimit", percent, product, "2", "GC overhead limit: less than this % of the heap free"},
});
// clang-format on

constexpr auto unmodelled_flags = std::to_array<OtherFlagGroup>({
    {{OtherFlag::Effect::unmodelled, 25}, "MaxGCMinorPauseMillis BaseFootPrintEstimate"},
    {{OtherFlag::Effect::unmodelled, 17}, "UseAdaptiveGCBoundary"},
    {{OtherFlag::Effect::unmodelled},
     "AdaptiveSizeThroughPutPolicy PSChunkLargeArrays UseAdaptiveNUMAChunkSizing"},
    {{OtherFlag::Effect::none}, "AdaptiveSize*"},
});

void settle_survivors(FlagSet& flags) {
  constexpr std::int64_t young_spaces = 3;
  if (flags.given("SurvivorRatio")) {
    flags.suggest("InitialSurvivorRatio", flags.integer("SurvivorRatio") + 2);
    flags.suggest("MinSurvivorRatio", flags.integer("SurvivorRatio") + 2);
  }
  if (parallel_traits({flags.release}).checks_survivor_ratio &&
      flags.integer("InitialSurvivorRatio") < young_spaces)
    flags.refuse("InitialSurvivorRatio must be at least {}", young_spaces);
  flags.set("InitialSurvivorRatio", std::max(flags.integer("InitialSurvivorRatio"), young_spaces));
  const std::int64_t most = flags.integer("MaxTenuringThreshold");
  if (flags.integer("InitialTenuringThreshold") <= most) return;
  if (flags.given("InitialTenuringThreshold"))
    flags.refuse("InitialTenuringThreshold can be at most MaxTenuringThreshold={}", most);
  flags.set("InitialTenuringThreshold", most);
}

}  // namespace

CollectorFlags collector_flags() {
  return {.selector = {"UseParallelGC", on_off, product, "false", "collect with Parallel"},
          .own = own_flags,
          .borrowed =
              "NewSize MaxNewSize NewRatio SurvivorRatio MaxTenuringThreshold AlwaysTenure NeverTenure "
              "MaxGCPauseMillis GCTimeRatio MinHeapFreeRatio MaxHeapFreeRatio MinHeapDeltaBytes "
              "MarkSweepDeadRatio "
              "YoungPLABSize OldPLABSize AdaptiveSizePolicyWeight PromotedPadding",
          .ignored = "ConcGCThreads ClassUnloadingWithConcurrentMark ExplicitGCInvokesConcurrent",
          .unsimulated = "MaxMetaspaceExpansion",
          .headline = "NewSize MaxNewSize UseAdaptiveSizePolicy GCTimeRatio",
          .pause_goal = "MaxGCPauseMillis",
          .unmodelled = unmodelled_flags};
}

/// All of its values are HotSpot's.
void expand_aggressive_heap(FlagSet& flags, Bytes memory) {
  if (!flags.enabled("AggressiveHeap")) return;
  if (memory < mib(256)) flags.refuse("AggressiveHeap needs at least 256m of memory");
  if (!flags.given("MaxHeapSize")) {
    for (const auto* name : {"MaxHeapSize", "InitialHeapSize", "MinHeapSize"})
      flags.give(name, std::min(memory / 2, memory - mib(160)).count());
  }
  if (!flags.given("NewSize")) {
    for (const auto* name : {"NewSize", "MaxNewSize"}) flags.give(name, flags.integer("MaxHeapSize") / 8 * 3);
  }
  flags.give("UseParallelGC", true);
  flags.give("ResizeTLAB", false);
  flags.give("TLABSize", kib(256).count());
  flags.give("YoungPLABSize", kib(256).count());
  flags.give("OldPLABSize", kib(8).count());
  flags.give("ThresholdTolerance", std::int64_t{100});
  if (flags.settings.contains("ScavengeBeforeFullGC")) flags.give("ScavengeBeforeFullGC", false);
}

void apply_ergonomics(FlagSet& flags, int cpus, Bytes memory) {
  const ParallelTraits traits = parallel_traits({flags.release});
  flags.suggest("ParallelGCThreads", usual_pause_workers(cpus));
  if (flags.integer("ParallelGCThreads") == 0) flags.refuse("Parallel needs ParallelGCThreads of at least 1");
  flags.suggest("UseDynamicNumberOfGCThreads", traits.dynamic_workers);
  flags.suggest("GCTimeRatio", std::int64_t{99});
  flags.suggest("MaxGCPauseMillis", std::numeric_limits<std::int64_t>::max());
  flags.suggest("MarkSweepDeadRatio", std::int64_t{traits.dead_space_percent});
  if (flags.enabled("UseAdaptiveSizePolicy")) {
    flags.suggest("MinHeapFreeRatio", std::int64_t{0});
    flags.suggest("MaxHeapFreeRatio", std::int64_t{100});
  }
  settle_survivors(flags);
  generations::choose_generation_sizes(flags, memory, space_alignment);
}

void warn_of_conflicts(FlagSet& flags) {
  for (const auto* name : {"MaxGCPauseMillis", "GCTimeRatio", "MinHeapFreeRatio", "MaxHeapFreeRatio",
                           "MinSurvivorRatio", "InitialTenuringThreshold"}) {
    flags.warn_if_defeated(name, !flags.enabled("UseAdaptiveSizePolicy"), "-XX:-UseAdaptiveSizePolicy");
  }
}

}  // namespace heapcast::parallel
