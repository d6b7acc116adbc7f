#include "models/collectors/g1/flags.hpp"

#include <algorithm>
#include <array>

#include "models/jvm/flag_rows.hpp"
#include "models/jvm/flag_set.hpp"

namespace heapcast::g1 {

namespace {

using namespace flag_rows;

// clang-format off
constexpr auto own_flags = std::to_array<FlagSpec>({
  {"G1HeapRegionSize", bytes(Bytes(), mib(512)), product, "0", "region size; 0 lets the JVM choose; at most 32m in JDK 17"},
  {"MaxGCPauseMillis", whole(1), product, "200", "pause goal"},
  {"GCPauseIntervalMillis", millis, product, "0", "pauses may total MaxGCPauseMillis in any window of this many ms"},
  {"GCTimeRatio", whole(), product, "12", "grow the heap if pauses take over 1/(1+N) of the time"},
  {"G1ConcRefinementThreads", threads, product, "0", "threads that refine dirty cards"},
  {"G1NewSizePercent", percent, experimental, "5", "smallest young generation, as a % of the committed heap"},
  {"G1MaxNewSizePercent", percent, experimental, "60", "largest young generation, as a % of the committed heap"},
  {"NewSize", bytes(), product, "1363144", "smallest young generation, if given (-Xmn)"},
  {"MaxNewSize", any_size, product, "18446744073709551615", "largest young generation, if given (-Xmn)"},
  {"NewRatio", whole(), product, "2", "if given, fixes the young generation at 1/(N+1) of the heap"},
  {"G1ReservePercent", whole(0, 50), product, "10", "% of the heap kept free against evacuation failures"},
  {"G1ConfidencePercent", percent, product, "50", "safety margin on predictions, as a % of their deviation"},
  {"SurvivorRatio", whole(1), product, "8", "survivor space is at most 1/N of the young generation"},
  {"TargetSurvivorRatio", percent, product, "50", "% of survivor space above which the tenuring threshold drops"},
  {"MaxTenuringThreshold", whole(0, 16), product, "15", "most young collections that an object survives before promotion"},
  {"AlwaysTenure", on_off, product, "false", "promote at the first collection"},
  {"NeverTenure", on_off, product, "false", "promote only when survivor space overflows"},
  {"YoungPLABSize", whole(256), product, "4096", "initial PLAB size in survivor space, in words"},
  {"OldPLABSize", whole(256), product, "1024", "initial PLAB size in the old generation, in words"},
  {"ResizePLAB", on_off, product, "true", "adapt PLAB sizes to recent pauses"},
  {"PLABWeight", percent, product, "75", "weight of the newest sample in PLAB sizing"},
  {"TargetPLABWastePct", whole(1, 100), product, "10", "% of waste that PLAB sizing aims at"},
  {"ParallelGCBufferWastePct", percent, product, "10", "% of a PLAB that may be thrown away"},
  {"G1LastPLABAverageOccupancy", real(0.001, 100), experimental, "50", "how full a worker's last PLAB is assumed to be, in %"},
  {"InitiatingHeapOccupancyPercent", percent, product, "45", "old occupancy, as a % of the heap, that starts marking (IHOP)"},
  {"G1UseAdaptiveIHOP", on_off, product, "true", "adapt the IHOP to past cycles"},
  {"G1AdaptiveIHOPNumInitialSamples", whole(1), experimental, "3", "cycles before the adaptive IHOP is used"},
  {"G1HeapWastePercent", percent, product, "5", "garbage that mixed collections may leave, as a % of the heap"},
  {"G1MixedGCCountTarget", whole(), product, "8", "mixed collections to spread the old regions over"},
  {"G1MixedGCLiveThresholdPercent", percent, experimental, "85", "old regions with more than this % live are not collected"},
  {"G1OldCSetRegionThresholdPercent", percent, experimental, "10", "most old regions in one mixed pause, as a % of the heap"},
  {"G1OldCSetGroupSize", whole(1, 256), experimental, "-/-/5", "old regions that are collected together"},
  {"G1RetainRegionLiveThresholdPercent", percent, experimental, "-/-/85", "regions that failed evacuation are retried if under this % is live"},
  {"G1NumCollectionsKeepPinned", whole(), diagnostic, "-/-/8", "pauses for which a pinned region stays a collection candidate"},
  {"G1NumCardsCostSampleThreshold", whole(), diagnostic, "-/1000/1000", "fewest cards from which G1 updates its cost per card"},
  {"G1NumCodeRootsCostSampleThreshold", whole(), diagnostic, "-/-/100", "fewest code roots from which G1 updates its cost per root"},
  {"G1EagerReclaimHumongousObjects", on_off, experimental, "true/-/-", "young pauses free dead humongous objects"},
  {"G1EagerReclaimHumongousObjectsWithStaleRefs", on_off, experimental, "true/-/-", "eager reclaim also frees objects with a few stale references"},
  {"G1EagerReclaimRemSetThreshold", whole(), experimental, "0", "most remembered set entries that still allow eager reclaim"},
  {"G1UsePreventiveGC", on_off, diagnostic, "true/~/-", "collect early when to-space may run out"},
  {"GCLockerEdenExpansionPercent", percent, product, "5/5/-", "% that eden may grow while the GCLocker blocks a pause"},
  {"GCLockerRetryAllocationCount", whole(), diagnostic, "2/2/-", "retries of an allocation that the GCLocker blocks"},
  {"G1RSetUpdatingPauseTimePercent", percent, product, "10", "% of the pause goal for processing dirty cards"},
  {"G1UpdateBufferSize", whole(1, 1 << 30), product, "256", "cards in a thread's dirty-card buffer"},
  {"G1ConcRefinementServiceIntervalMillis", whole(0, 2147483647), product, "300/~/-", "ms between revisions of the young generation's size"},
  {"G1UseConcRefinement", on_off, diagnostic, "-/true/true", "refine dirty cards between pauses"},
  {"G1ExpandByPercentOfAvailable", percent, experimental, "20", "the heap grows by this % of its uncommitted part"},
  {"MinHeapFreeRatio", percent, product, "40", "grow after Remark or a Full GC if less than this % is free"},
  {"MaxHeapFreeRatio", percent, product, "70", "shrink after Remark or a Full GC if more than this % is free"},
  {"MinHeapDeltaBytes", bytes(), product, "170392", "smallest growth of the heap"},
  {"MarkSweepDeadRatio", percent, product, "5", "a Full GC does not compact regions with under this % of garbage"},
  {"G1PeriodicGCInterval", millis, product, "0", "collect after this many ms without a pause; 0 is off"},
  {"G1PeriodicGCSystemLoadThreshold", real(0, no_limit), product, "0", "no periodic collection above this system load; 0 is off"},
  {"G1PeriodicGCInvokesConcurrent", on_off, product, "true", "a periodic collection is a concurrent cycle, not a Full GC"},
});
// clang-format on

constexpr auto unmodelled_flags = std::to_array<OtherFlagGroup>({
    {{OtherFlag::Effect::unmodelled, 21}, "G1RSetRegionEntries G1RSetSparseRegionEntries"},
    {{OtherFlag::Effect::unmodelled, 25},
     "G1ConcRefinementGreenZone G1ConcRefinementYellowZone G1ConcRefinementRedZone "
     "G1ConcRefinementThresholdStep G1UseAdaptiveConcRefinement G1ConcRSLogCacheSize G1ConcRSHotCardLimit"},
    {{OtherFlag::Effect::unmodelled},
     "G1Verify* G1RemSet* G1SATB* G1ConcMarkStepDurationMillis G1RefProcDrainInterval "
     "G1RebuildRemSetChunkSize G1UseReferencePrecleaning G1RestoreRetainedRegionChunksPerWorker"},
    {{OtherFlag::Effect::none}, "G1SummarizeRSetStatsPeriod"},
});

constexpr auto flags_in_other_releases = std::to_array<FlagInReleases>({
    {"G1UseAdaptiveIHOP", 8, 8, "false"},
    {"G1AdaptiveIHOPNumInitialSamples", 8, 8, "3"},
    {"G1LastPLABAverageOccupancy", 8, 8, "50"},
    {"G1PeriodicGCInterval", 8, 11, "0"},
    {"G1PeriodicGCInvokesConcurrent", 8, 11, "true"},
    {"G1PeriodicGCSystemLoadThreshold", 8, 11, "0"},
    {"G1UsePreventiveGC", 8, 16, "false"},
    {"G1UsePreventiveGC", 20, 20, "false", true},
});

void warn_of_young_conflicts(FlagSet& flags) {
  const bool ratio = flags.given("NewRatio");
  const bool pinned =
      flags.given("NewSize") && flags.given("MaxNewSize") &&
      flags.size("MaxNewSize") <= std::max(flags.size("NewSize"), flags.size("G1HeapRegionSize"));
  if ((ratio || pinned) && flags.given("MaxGCPauseMillis")) {
    flags.warn("{} fixes the young generation's size, so G1 cannot size it to meet MaxGCPauseMillis",
               ratio ? "NewRatio" : "-Xmn (or NewSize equal to MaxNewSize)");
  }
  flags.warn_if_defeated("G1NewSizePercent", ratio || flags.given("NewSize"), "-Xmn, NewSize or NewRatio");
  flags.warn_if_defeated("G1MaxNewSizePercent", ratio || flags.given("MaxNewSize"),
                         "-Xmn, MaxNewSize or NewRatio");
  if (flags.given("NewSize") && flags.size("NewSize") >= flags.size("MaxHeapSize")) {
    flags.warn(
        "the young generation (-Xmn or NewSize) is as large as the heap, and leaves no room for old objects");
  }
}

}  // namespace

CollectorFlags collector_flags() {
  return {.selector = {"UseG1GC", on_off, product, "false", "collect with G1"},
          .own = own_flags,
          .unsimulated =
              "GCLockerEdenExpansionPercent GCLockerRetryAllocationCount G1NumCollectionsKeepPinned "
              "G1PeriodicGCSystemLoadThreshold G1EagerReclaimRemSetThreshold "
              "G1EagerReclaimHumongousObjectsWithStaleRefs "
              "G1NumCodeRootsCostSampleThreshold",
          .headline = "G1HeapRegionSize MaxGCPauseMillis MaxNewSize",
          .pause_goal = "MaxGCPauseMillis",
          .unmodelled = unmodelled_flags,
          .in_other_releases = flags_in_other_releases};
}

void warn_of_conflicts(FlagSet& flags) {
  warn_of_young_conflicts(flags);
  const bool adaptive = flags.enabled("G1UseAdaptiveIHOP");
  if (adaptive && flags.given("InitiatingHeapOccupancyPercent")) {
    flags.warn(
        "InitiatingHeapOccupancyPercent applies only until G1's adaptive IHOP takes over; add "
        "-XX:-G1UseAdaptiveIHOP to keep it");
  }
  flags.warn_if_defeated("G1AdaptiveIHOPNumInitialSamples", !adaptive, "-XX:-G1UseAdaptiveIHOP");
  for (const auto* name : {"MinHeapFreeRatio", "MaxHeapFreeRatio", "GCTimeRatio"}) {
    flags.warn_if_defeated(name, flags.size("MinHeapSize") == flags.size("MaxHeapSize"),
                           "-Xms equal to -Xmx");
  }
  for (const auto* name : {"G1PeriodicGCInvokesConcurrent", "G1PeriodicGCSystemLoadThreshold"}) {
    flags.warn_if_defeated(name, flags.integer("G1PeriodicGCInterval") == 0, "G1PeriodicGCInterval at 0");
  }
}

}  // namespace heapcast::g1
