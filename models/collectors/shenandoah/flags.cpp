#include "models/collectors/shenandoah/flags.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "models/jvm/flag_rows.hpp"
#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::shenandoah {

namespace {

using namespace flag_rows;

// clang-format off
constexpr auto own_flags = std::to_array<FlagSpec>({
  {"SoftMaxHeapSize", heap, product, "0", "heap that the heuristics try to stay within"},
  {"ShenandoahGCMode", one_of("satb iu passive generational"), product, "satb", "passive collects only in pauses; generational needs JDK 25"},
  {"ShenandoahGCHeuristics", one_of("adaptive static compact aggressive"), product, "adaptive", "the heuristic that decides when cycles start"},
  {"ShenandoahRegionSize", bytes(), experimental, "0", "region size; 0 lets the JVM choose"},
  {"ShenandoahTargetNumRegions", whole(1), experimental, "2048", "number of regions to aim at when choosing their size"},
  {"ShenandoahMinRegionSize", bytes(kib(256)), experimental, "256k", "smallest region"},
  {"ShenandoahMaxRegionSize", bytes(kib(256)), experimental, "32m", "largest region"},
  {"ShenandoahHumongousThreshold", whole(1, 100), experimental, "100/100/-", "objects over this % of a region are humongous"},
  {"ShenandoahElasticTLAB", on_off, diagnostic, "true/-/-", "TLABs shrink to fit the rest of a region"},
  {"ShenandoahGarbageThreshold", percent, experimental, "25", "% of garbage that qualifies a region for evacuation"},
  {"ShenandoahImmediateThreshold", percent, experimental, "90/90/70", "skip evacuation if all-garbage regions hold this % of the garbage"},
  {"ShenandoahInitFreeThreshold", percent, experimental, "70", "in the learning cycles, start one if less than this % is free"},
  {"ShenandoahMinFreeThreshold", percent, experimental, "10", "always start a cycle if less than this % is free"},
  {"ShenandoahLearningSteps", whole(0, 100), experimental, "5", "number of learning cycles at start-up"},
  {"ShenandoahAllocSpikeFactor", percent, experimental, "5", "% of the heap kept for allocation spikes"},
  {"ShenandoahAllocationThreshold", percent, experimental, "0", "compact heuristic: start a cycle after allocating this % of the heap"},
  {"ShenandoahAdaptiveSampleFrequencyHz", whole(1, 1000), experimental, "10", "allocation rate samples a second"},
  {"ShenandoahAdaptiveSampleSizeSeconds", whole(1, 3600), experimental, "10", "seconds of allocation rate samples that are kept"},
  {"ShenandoahAdaptiveDecayFactor", real(0, 1), experimental, "0.5", "weight of the newest sample in the averages"},
  {"ShenandoahAdaptiveInitialConfidence", real(0, no_limit), experimental, "1.8", "initial safety margin, in standard deviations"},
  {"ShenandoahAdaptiveInitialSpikeThreshold", real(0, no_limit), experimental, "1.8", "initial threshold for an allocation spike, in standard deviations"},
  {"ShenandoahGuaranteedGCInterval", millis, experimental, "300000", "most ms between cycles; 0 is off"},
  {"ShenandoahEvacReserve", whole(1, 100), experimental, "5", "% of the heap reserved for evacuation"},
  {"ShenandoahEvacWaste", real(1, 100), experimental, "1.2", "bytes reserved per byte evacuated"},
  {"ShenandoahEvacReserveOverflow", on_off, experimental, "true", "evacuation may use the application's free regions"},
  {"ShenandoahControlIntervalMin", whole(), experimental, "1", "shortest ms between trigger checks"},
  {"ShenandoahControlIntervalMax", whole(), experimental, "10", "longest ms between trigger checks"},
  {"ShenandoahControlIntervalAdjustPeriod", millis, experimental, "1000", "idle ms after which the time between trigger checks doubles"},
  {"ShenandoahPacing", on_off, experimental, "true", "stall threads that allocate faster than the cycle progresses"},
  {"ShenandoahPacingMaxDelay", millis, experimental, "10", "longest pacing stall, in ms"},
  {"ShenandoahPacingIdleSlack", percent, experimental, "2", "% of the heap that may be allocated without pacing between cycles"},
  {"ShenandoahPacingCycleSlack", percent, experimental, "10", "% of free space that may be allocated without pacing in each phase"},
  {"ShenandoahPacingSurcharge", real(1, 100), experimental, "1.1", "factor on the pacer's allocation tax"},
  {"ShenandoahDegeneratedGC", on_off, diagnostic, "true", "finish a failed cycle as a Degenerated GC, not a Full GC"},
  {"ShenandoahFullGCThreshold", whole(), experimental, "3", "degenerated cycles in a row before a Full GC"},
  {"ShenandoahCriticalFreeThreshold", percent, experimental, "1", "% of the heap that a collection must leave free to count as progress"},
  {"ShenandoahNoProgressThreshold", whole(), experimental, "-/-/5", "collections without progress before OutOfMemoryError"},
  {"ShenandoahHumongousMoves", on_off, diagnostic, "true", "a Full GC may move humongous objects"},
  {"ShenandoahUncommit", on_off, experimental, "true", "return empty regions to the operating system"},
  {"ShenandoahUncommitDelay", millis, experimental, "300000", "ms that a region must be empty before it is uncommitted"},
  {"ShenandoahImplicitGCInvokesConcurrent", on_off, experimental, "false", "the JVM's own requests start a concurrent cycle"},
  {"ShenandoahAlwaysClearSoftRefs", on_off, experimental, "false", "every cycle clears soft references"},
  {"ShenandoahUnloadClassesFrequency", whole(), experimental, "1/-/-", "unload classes in every Nth cycle"},
  // Of the generational mode, from here on.
  {"ShenandoahMinYoungPercentage", percent, experimental, "-/-/20", "smallest young generation, as a % of the heap"},
  {"ShenandoahMaxYoungPercentage", percent, experimental, "-/-/100", "largest young generation, as a % of the heap"},
  {"ShenandoahGuaranteedYoungGCInterval", millis, experimental, "-/-/300000", "most ms between young cycles; 0 is off"},
  {"ShenandoahGuaranteedOldGCInterval", millis, experimental, "-/-/600000", "most ms between old cycles; 0 is off"},
  {"ShenandoahOldGarbageThreshold", percent, experimental, "-/-/15", "% of garbage that qualifies an old region, and bars promotion in place"},
  {"ShenandoahIgnoreGarbageThreshold", percent, experimental, "-/-/5", "a young region with under this % of garbage is never evacuated"},
  {"ShenandoahOldEvacWaste", real(1, 100), experimental, "-/-/1.4", "bytes reserved per old byte evacuated"},
  {"ShenandoahPromoEvacWaste", real(1, 100), experimental, "-/-/1.2", "bytes reserved per byte promoted"},
  {"ShenandoahOldEvacRatioPercent", percent, experimental, "-/-/75", "most of a cycle's evacuation that may go to the old generation, in %"},
  {"ShenandoahMinOldGenGrowthPercent", real(0, 100), experimental, "-/-/12.5", "least % of old generation growth that starts an old cycle"},
  {"ShenandoahIgnoreOldGrowthBelowPercentage", percent, experimental, "-/-/10", "ignore old generation growth while it is under this % of the heap"},
  {"ShenandoahDoNotIgnoreGrowthAfterYoungCycles", whole(), experimental, "-/-/50", "stop ignoring old generation growth after this many young cycles"},
  {"ShenandoahExpeditePromotionsThreshold", percent, experimental, "-/-/5", "start a cycle if data waiting for promotion exceeds 100/N of young"},
  {"ShenandoahExpediteMixedThreshold", whole(), experimental, "-/-/10", "start a mixed cycle at once if more old regions wait"},
  {"ShenandoahMinimumOldTimeMs", millis, experimental, "-/-/100", "ms of old marking before a young cycle may interrupt it"},
  {"ShenandoahAllowOldMarkingPreemption", on_off, diagnostic, "-/-/true", "young cycles may interrupt old marking"},
  {"ShenandoahAgingCyclePeriod", whole(1), experimental, "-/-/1", "objects age in every Nth cycle"},
  {"ShenandoahGenerationalMinTenuringAge", whole(1, 16), experimental, "-/-/1", "lowest tenuring threshold"},
  {"ShenandoahGenerationalMaxTenuringAge", whole(1, 16), experimental, "-/-/15", "highest tenuring threshold"},
  {"ShenandoahGenerationalAdaptiveTenuring", on_off, experimental, "-/-/true", "adapt the tenuring threshold to a census of object ages"},
  {"ShenandoahGenerationalCensusAtEvac", on_off, experimental, "-/-/false", "take the age census during evacuation, not during marking"},
  {"ShenandoahGenerationalCensusIgnoreOlderCohorts", on_off, experimental, "-/-/true", "the census ignores ages above the last tenuring threshold"},
  {"ShenandoahGenerationalTenuringMortalityRateThreshold", real(0.001, 0.999), experimental, "-/-/0.1", "objects stay young at an age where more than this share die"},
  {"ShenandoahGenerationalTenuringCohortPopulationThreshold", any_size, experimental, "-/-/4096", "the census ignores ages with fewer words than this"},
  {"ShenandoahGenerationalHumongousReserve", percent, experimental, "-/-/0", "% of the heap kept clear of old regions for humongous objects; 0 is off"},
  {"ShenandoahOldCompactionReserve", whole(0, 128), experimental, "-/-/8", "regions reserved for compacting the old generation"},
});
// clang-format on

constexpr auto locked_choices =
    std::to_array<LockedChoice>({{"iu", experimental}, {"passive", diagnostic}, {"aggressive", diagnostic}});
constexpr std::array unmodelled_flags{OtherFlagGroup{{OtherFlag::Effect::unmodelled}, "Shenandoah*"}};

constexpr std::string_view young_size_flags = "NewSize MaxNewSize NewRatio";

void warn_of_generational_flags(FlagSet& flags) {
  std::vector<std::string> names = split_flags(young_size_flags);
  const auto* first = std::ranges::find(own_flags, "ShenandoahMinYoungPercentage", &FlagSpec::name);
  for (const FlagSpec& flag : std::span(first, own_flags.end())) names.emplace_back(flag.name);
  std::erase_if(names, [&](const std::string& name) { return !flags.given(name); });
  if (names.empty()) return;
  flags.warn("{} {} no effect under Shenandoah, except in its generational mode", fmt::join(names, ", "),
             names.size() > 1 ? "have" : "has");
}

}  // namespace

CollectorFlags collector_flags() {
  return {
      .selector = {"UseShenandoahGC", on_off, product, "false", "collect with Shenandoah"},
      .own = own_flags,
      .borrowed = young_size_flags,
      .unsimulated =
          "ShenandoahAlwaysClearSoftRefs ShenandoahControlIntervalMax ShenandoahControlIntervalAdjustPeriod "
          "ShenandoahPacingIdleSlack ShenandoahNoProgressThreshold ShenandoahUnloadClassesFrequency "
          "ShenandoahGenerationalAdaptiveTenuring ShenandoahGenerationalCensusAtEvac "
          "ShenandoahOldCompactionReserve",
      .headline = "ShenandoahRegionSize ShenandoahGCMode ShenandoahGCHeuristics",
      .locked_choices = locked_choices,
      .unmodelled = unmodelled_flags};
}

void warn_of_conflicts(FlagSet& flags) {
  const bool generational = flags.text("ShenandoahGCMode") == "generational";
  if (!generational) warn_of_generational_flags(flags);
  for (const auto* name : {"ShenandoahGCHeuristics", "ShenandoahGuaranteedGCInterval"})
    flags.warn_if_defeated(name, generational, "the generational mode");
  flags.warn_if_defeated("ShenandoahGCHeuristics", flags.text("ShenandoahGCMode") == "passive",
                         "the passive mode");
  flags.warn_if_defeated("ShenandoahAllocationThreshold", flags.text("ShenandoahGCHeuristics") != "compact",
                         "heuristics other than compact");
  flags.warn_if_defeated("ShenandoahUncommitDelay", !flags.enabled("ShenandoahUncommit"),
                         "uncommit off, as it is when -Xms equals -Xmx");
  flags.warn_if_defeated("ShenandoahPacingMaxDelay", !flags.enabled("ShenandoahPacing"), "pacing off");
}

}  // namespace heapcast::shenandoah
