#include "models/jvm/flag_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <span>

#include "models/jvm/flag_value.hpp"
#include "sim/core/input_error.hpp"

// Kinds, ranges and defaults are HotSpot's on 64-bit Linux; tools/dev/probe/check_flags.py compares them with
// real JVMs. Where HotSpot sets no upper bound, ours keeps the simulation's arithmetic from overflowing.

namespace heapcast {
namespace flag_rows {

constexpr double no_limit = std::numeric_limits<double>::infinity();

constexpr FlagDomain whole(double min = 0, double max = std::numeric_limits<std::uint32_t>::max()) {
  return {FlagType::integer, min, max};
}
constexpr FlagDomain bytes(Bytes min = Bytes(), Bytes max = gib(1024 * 1024)) {
  return {FlagType::size, min.real(), max.real()};
}
constexpr FlagDomain real(double min, double max) {
  return {FlagType::real, min, max};
}
constexpr FlagDomain one_of(std::string_view choices) {
  return {FlagType::choice, 0, 0, choices};
}
constexpr FlagDomain on_off{};
constexpr FlagDomain percent = whole(0, 100);
constexpr FlagDomain millis = whole(0, no_limit);
constexpr FlagDomain any_size{FlagType::size, 0, no_limit};
constexpr FlagDomain heap = bytes(Bytes(), max_heap_size);
constexpr FlagDomain threads = whole(0, max_workers);

constexpr auto product = FlagKind::product;
constexpr auto experimental = FlagKind::experimental;
constexpr auto diagnostic = FlagKind::diagnostic;

// clang-format off
constexpr auto shared = std::to_array<FlagSpec>({
  {"UseG1GC", on_off, product, "false", "collect with G1"},
  {"UseShenandoahGC", on_off, product, "false", "collect with Shenandoah"},
  {"MaxHeapSize", heap, product, "130862280", "largest heap (-Xmx)"},
  {"InitialHeapSize", heap, product, "0", "heap at start (-Xms)"},
  {"MinHeapSize", heap, product, "0", "smallest heap (-Xms)"},
  {"MaxRAM", bytes(), product, "128g", "memory that the default heap sizes are taken from"},
  {"MaxRAMPercentage", real(0, 100), product, "25", "default largest heap, as a share of memory"},
  {"MinRAMPercentage", real(0, 100), product, "50", "the same, where that gives under 125 MiB"},
  {"InitialRAMPercentage", real(0, 100), product, "1.5625", "default heap at start, as a share of memory"},
  {"MaxRAMFraction", whole(1), product, "4/4/-", "older form of MaxRAMPercentage: one part in N"},
  {"MinRAMFraction", whole(1), product, "2/2/-", "older form of MinRAMPercentage"},
  {"InitialRAMFraction", whole(1), product, "64/64/-", "older form of InitialRAMPercentage"},
  {"AlwaysPreTouch", on_off, product, "false", "touch heap pages when they are committed"},
  {"ActiveProcessorCount", whole(-1, max_workers), product, "-1", "CPUs that the JVM sizes itself for"},
  {"ParallelGCThreads", threads, product, "0", "workers in a pause"},
  {"ConcGCThreads", threads, product, "0", "workers in concurrent phases"},
  {"UseDynamicNumberOfGCThreads", on_off, product, "true", "use fewer workers on a small heap"},
  {"HeapSizePerGCThread", bytes(kib(4)), product, "43620760", "heap that justifies one more worker"},
  {"UseCompressedOops", on_off, product, "true", "4-byte references; off from a 32 GiB heap"},
  {"UseCompressedClassPointers", on_off, product, "true", "4-byte class pointers in object headers"},
  {"UseCompactObjectHeaders", on_off, product, "-/-/false", "8-byte object headers"},
  {"ObjectAlignmentInBytes", whole(8, 256), product, "8", "object sizes round up to this power of two"},
  {"UseTLAB", on_off, product, "true", "allocate from thread-local buffers"},
  {"ResizeTLAB", on_off, product, "true", "fit each TLAB to its thread's allocation"},
  {"TLABSize", bytes(), product, "0", "first TLAB size; 0 chooses"},
  {"MinTLABSize", bytes(Bytes(8)), product, "2k", "smallest TLAB"},
  {"TLABWasteTargetPercent", whole(1, 100), product, "1", "share of eden that TLABs may waste"},
  {"TLABAllocationWeight", percent, product, "35", "weight of the newest sample in TLAB sizing"},
  {"TLABRefillWasteFraction", whole(1), product, "64", "a TLAB with under one part in N left is retired"},
  {"TLABWasteIncrement", whole(0, 2147483647), product, "4", "words added to that limit per allocation outside"},
  {"MetaspaceSize", any_size, product, "21m", "class metadata that starts the first collection"},
  {"MaxMetaspaceSize", any_size, product, "18446744073709551615", "most class metadata"},
  {"MinMetaspaceFreeRatio", whole(0, 99), product, "40", "raise the metadata threshold if less is free"},
  {"MaxMetaspaceFreeRatio", percent, product, "70", "lower the metadata threshold if more is free"},
  {"MinMetaspaceExpansion", bytes(), product, "327680", "small step of the metadata threshold"},
  {"MaxMetaspaceExpansion", bytes(), product, "5439488", "large step of the metadata threshold"},
  {"ClassUnloading", on_off, product, "true", "unload dead classes"},
  {"ClassUnloadingWithConcurrentMark", on_off, product, "true", "also in concurrent cycles"},
  {"ExplicitGCInvokesConcurrent", on_off, product, "false", "System.gc() starts a concurrent cycle"},
  {"DisableExplicitGC", on_off, product, "false", "System.gc() does nothing"},
});

constexpr auto g1 = std::to_array<FlagSpec>({
  {"G1HeapRegionSize", bytes(Bytes(), mib(512)), product, "0", "region size; 0 chooses; at most 32m in JDK 17"},
  {"MaxGCPauseMillis", whole(1), product, "200", "pause goal"},
  {"GCPauseIntervalMillis", millis, product, "0", "window that holds at most one goal's worth of pauses"},
  {"GCTimeRatio", whole(), product, "12", "grow the heap if pauses take over 1/(1+N) of the time"},
  {"G1ConcRefinementThreads", threads, product, "0", "threads that refine dirty cards"},
  {"G1NewSizePercent", percent, experimental, "5", "smallest young generation, of the committed heap"},
  {"G1MaxNewSizePercent", percent, experimental, "60", "largest young generation, of the committed heap"},
  {"NewSize", bytes(), product, "1363144", "smallest young generation, if given (-Xmn)"},
  {"MaxNewSize", any_size, product, "18446744073709551615", "largest young generation, if given (-Xmn)"},
  {"NewRatio", whole(), product, "2", "if given, fixes the young generation at 1/(N+1) of the heap"},
  {"G1ReservePercent", whole(0, 50), product, "10", "heap kept free for evacuation"},
  {"G1ConfidencePercent", percent, product, "50", "share of a deviation added to each prediction"},
  {"SurvivorRatio", whole(1), product, "8", "survivors get at most one part in N of the young generation"},
  {"TargetSurvivorRatio", percent, product, "50", "survivor fill above which objects are promoted sooner"},
  {"MaxTenuringThreshold", whole(0, 16), product, "15", "most collections before promotion"},
  {"AlwaysTenure", on_off, product, "false", "promote at the first collection"},
  {"NeverTenure", on_off, product, "false", "promote only when survivor space overflows"},
  {"YoungPLABSize", whole(256), product, "4096", "first survivor copy buffer, in words"},
  {"OldPLABSize", whole(256), product, "1024", "first old copy buffer, in words"},
  {"ResizePLAB", on_off, product, "true", "fit copy buffers to the last pauses"},
  {"PLABWeight", percent, product, "75", "weight of the newest sample in PLAB sizing"},
  {"TargetPLABWastePct", whole(1, 100), product, "10", "waste that PLAB sizing aims at"},
  {"ParallelGCBufferWastePct", percent, product, "10", "share of a PLAB that may be thrown away"},
  {"G1LastPLABAverageOccupancy", real(0.001, 100), experimental, "50", "assumed fill of a worker's last PLAB"},
  {"InitiatingHeapOccupancyPercent", percent, product, "45", "old occupancy that starts marking (IHOP)"},
  {"G1UseAdaptiveIHOP", on_off, product, "true", "learn that threshold from past cycles"},
  {"G1AdaptiveIHOPNumInitialSamples", whole(1), experimental, "3", "cycles before the learnt threshold is used"},
  {"G1HeapWastePercent", percent, product, "5", "garbage that mixed collections may leave"},
  {"G1MixedGCCountTarget", whole(), product, "8", "mixed collections to spread the candidates over"},
  {"G1MixedGCLiveThresholdPercent", percent, experimental, "85", "fuller old regions are not collected"},
  {"G1OldCSetRegionThresholdPercent", percent, experimental, "10", "most old regions in a pause, of the heap"},
  {"G1OldCSetGroupSize", whole(1, 256), experimental, "-/-/5", "old regions that are collected together"},
  {"G1RetainRegionLiveThresholdPercent", percent, experimental, "-/-/85", "emptier failed regions are retried"},
  {"G1NumCollectionsKeepPinned", whole(), diagnostic, "-/-/8", "pauses that a pinned region stays a candidate"},
  {"G1NumCardsCostSampleThreshold", whole(), diagnostic, "-/1000/1000", "fewest cards that make a cost sample"},
  {"G1NumCodeRootsCostSampleThreshold", whole(), diagnostic, "-/-/100", "fewest code roots that make one"},
  {"G1EagerReclaimHumongousObjects", on_off, experimental, "true/-/-", "young pauses free dead humongous objects"},
  {"G1EagerReclaimHumongousObjectsWithStaleRefs", on_off, experimental, "true/-/-", "even with a few old references"},
  {"G1EagerReclaimRemSetThreshold", whole(), experimental, "0", "how many references count as a few"},
  {"G1UsePreventiveGC", on_off, diagnostic, "true/~/-", "collect early when to-space may run out"},
  {"GCLockerEdenExpansionPercent", percent, product, "5/5/-", "eden growth while native code blocks a pause"},
  {"GCLockerRetryAllocationCount", whole(), diagnostic, "2/2/-", "retries of an allocation so blocked"},
  {"G1RSetUpdatingPauseTimePercent", percent, product, "10", "share of the pause goal for dirty cards"},
  {"G1UpdateBufferSize", whole(1, 1 << 30), product, "256", "cards in a thread's dirty-card buffer"},
  {"G1ConcRefinementServiceIntervalMillis", whole(0, 2147483647), product, "300/~/-", "period of young size revision"},
  {"G1UseConcRefinement", on_off, diagnostic, "-/true/true", "refine dirty cards between pauses"},
  {"G1ExpandByPercentOfAvailable", percent, experimental, "20", "growth step, of the uncommitted heap"},
  {"MinHeapFreeRatio", percent, product, "40", "grow after Remark or a Full GC if less is free"},
  {"MaxHeapFreeRatio", percent, product, "70", "shrink after Remark or a Full GC if more is free"},
  {"MinHeapDeltaBytes", bytes(), product, "170392", "smallest growth of the heap"},
  {"MarkSweepDeadRatio", percent, product, "5", "a Full GC leaves regions with less garbage in place"},
  {"G1PeriodicGCInterval", millis, product, "0", "collect after this many ms without a pause; 0 is off"},
  {"G1PeriodicGCSystemLoadThreshold", real(0, no_limit), product, "0", "but not above this load; 0 is off"},
  {"G1PeriodicGCInvokesConcurrent", on_off, product, "true", "a periodic collection is a cycle, not a Full GC"},
});

constexpr auto shenandoah = std::to_array<FlagSpec>({
  {"SoftMaxHeapSize", heap, product, "0", "heap that the heuristics try to stay within"},
  {"ShenandoahGCMode", one_of("satb iu passive generational"), product, "satb", "passive collects only in pauses"},
  {"ShenandoahGCHeuristics", one_of("adaptive static compact aggressive"), product, "adaptive", "when cycles start"},
  {"ShenandoahRegionSize", bytes(), experimental, "0", "region size; 0 chooses"},
  {"ShenandoahTargetNumRegions", whole(1), experimental, "2048", "regions that the chosen size aims at"},
  {"ShenandoahMinRegionSize", bytes(kib(256)), experimental, "256k", "smallest region"},
  {"ShenandoahMaxRegionSize", bytes(kib(256)), experimental, "32m", "largest region"},
  {"ShenandoahHumongousThreshold", whole(1, 100), experimental, "100/100/-", "objects over this share of a region are humongous"},
  {"ShenandoahElasticTLAB", on_off, diagnostic, "true/-/-", "buffers shrink to fit a region's rest"},
  {"ShenandoahGarbageThreshold", percent, experimental, "25", "garbage that qualifies a region for evacuation"},
  {"ShenandoahImmediateThreshold", percent, experimental, "90/90/70", "skip evacuation if empty regions hold this much of the garbage"},
  {"ShenandoahInitFreeThreshold", percent, experimental, "70", "while learning, start a cycle if less is free"},
  {"ShenandoahMinFreeThreshold", percent, experimental, "10", "always start a cycle if less is free"},
  {"ShenandoahLearningSteps", whole(0, 100), experimental, "5", "cycles spent learning"},
  {"ShenandoahAllocSpikeFactor", percent, experimental, "5", "heap kept for allocation spikes"},
  {"ShenandoahAllocationThreshold", percent, experimental, "0", "compact: allocation that starts a cycle, of the heap"},
  {"ShenandoahAdaptiveSampleFrequencyHz", whole(1, 1000), experimental, "10", "allocation rate samples a second"},
  {"ShenandoahAdaptiveSampleSizeSeconds", whole(1, 3600), experimental, "10", "seconds of samples that are kept"},
  {"ShenandoahAdaptiveDecayFactor", real(0, 1), experimental, "0.5", "weight of the newest sample"},
  {"ShenandoahAdaptiveInitialConfidence", real(0, no_limit), experimental, "1.8", "first safety margin, in deviations"},
  {"ShenandoahAdaptiveInitialSpikeThreshold", real(0, no_limit), experimental, "1.8", "first spike threshold, in deviations"},
  {"ShenandoahGuaranteedGCInterval", millis, experimental, "300000", "most ms between cycles; 0 is off"},
  {"ShenandoahEvacReserve", whole(1, 100), experimental, "5", "heap kept for copies"},
  {"ShenandoahEvacWaste", real(1, 100), experimental, "1.2", "space assumed per byte copied"},
  {"ShenandoahEvacReserveOverflow", on_off, experimental, "true", "copies may take the program's free regions"},
  {"ShenandoahControlIntervalMin", whole(), experimental, "1", "shortest ms between trigger checks"},
  {"ShenandoahControlIntervalMax", whole(), experimental, "10", "longest ms between trigger checks"},
  {"ShenandoahControlIntervalAdjustPeriod", millis, experimental, "1000", "idle ms after which that interval doubles"},
  {"ShenandoahPacing", on_off, experimental, "true", "stall threads that outrun the cycle"},
  {"ShenandoahPacingMaxDelay", millis, experimental, "10", "longest stall in ms"},
  {"ShenandoahPacingIdleSlack", percent, experimental, "2", "heap allocated unpaced between cycles"},
  {"ShenandoahPacingCycleSlack", percent, experimental, "10", "free space allocated unpaced in each phase"},
  {"ShenandoahPacingSurcharge", real(1, 100), experimental, "1.1", "factor on the pacing tax"},
  {"ShenandoahDegeneratedGC", on_off, diagnostic, "true", "finish a failed cycle in a pause, not a Full GC"},
  {"ShenandoahFullGCThreshold", whole(), experimental, "3", "degenerated cycles in a row before a Full GC"},
  {"ShenandoahCriticalFreeThreshold", percent, experimental, "1", "free heap that counts as progress"},
  {"ShenandoahNoProgressThreshold", whole(), experimental, "-/-/5", "futile collections before OutOfMemoryError"},
  {"ShenandoahHumongousMoves", on_off, diagnostic, "true", "a Full GC may move humongous objects"},
  {"ShenandoahUncommit", on_off, experimental, "true", "give empty regions back"},
  {"ShenandoahUncommitDelay", millis, experimental, "300000", "after they were empty for this many ms"},
  {"ShenandoahImplicitGCInvokesConcurrent", on_off, experimental, "false", "the JVM's own requests start a concurrent cycle"},
  {"ShenandoahAlwaysClearSoftRefs", on_off, experimental, "false", "every cycle clears soft references"},
  {"ShenandoahUnloadClassesFrequency", whole(), experimental, "1/-/-", "unload classes in every Nth cycle"},
});
// clang-format on

std::vector<FlagSpec> joined() {
  std::vector<FlagSpec> table(shared.begin(), shared.end());
  const auto add = [&](std::span<const FlagSpec> rows, CollectorKind collector) {
    for (const auto& row : rows) table.emplace_back(row).collector = collector;
  };
  add(g1, CollectorKind::g1);
  add(shenandoah, CollectorKind::shenandoah);
  return table;
}

std::string_view default_text(std::string_view defaults, int jdk) {
  for (const int earlier : modelled_jdks) {
    if (earlier < jdk) defaults.remove_prefix(defaults.find('/') + 1);  // without a slash, npos + 1 is 0
  }
  return defaults.substr(0, defaults.find('/'));
}

}  // namespace flag_rows

int nearest_modelled_jdk(int jdk) {
  constexpr int first_with_unified_logs = 9;
  constexpr int last_plausible = 99;
  if (jdk < first_with_unified_logs || jdk > last_plausible) {
    throw InputError(fmt::format("JDK {} is not modelled; use 17, 21 or 25", jdk));
  }
  return *std::min_element(modelled_jdks.rbegin(), modelled_jdks.rend(),
                           [&](int a, int b) { return std::abs(a - jdk) < std::abs(b - jdk); });
}

std::optional<Jvm::Value> FlagSpec::default_for(int jdk) const {
  const auto text = flag_rows::default_text(defaults, jdk);
  if (text == "-" || text == "~") return std::nullopt;
  return parse_flag_value(domain.type, text);
}

bool FlagSpec::obsolete_in(int jdk) const {
  return flag_rows::default_text(defaults, jdk) == "~";
}

const std::vector<FlagSpec>& flag_table() {
  static const auto table = flag_rows::joined();
  return table;
}

const FlagSpec* find_flag(std::string_view name) {
  const auto& table = flag_table();
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const auto& flag) { return flag.name == name; });
  return found == table.end() ? nullptr : &*found;
}

const std::vector<std::string>& flag_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (const auto& flag : flag_table()) all.emplace_back(flag.name);
    return all;
  }();
  return names;
}

FlagKind kind_of_choice(std::string_view choice) {
  if (choice == "iu") return FlagKind::experimental;
  return choice == "passive" || choice == "aggressive" ? FlagKind::diagnostic : FlagKind::product;
}

std::string_view flag_kind_name(FlagKind kind) {
  if (kind == FlagKind::product) return "product";
  return kind == FlagKind::experimental ? "experimental" : "diagnostic";
}

std::string_view collector_title(CollectorKind collector) {
  return collector == CollectorKind::g1 ? "G1" : "Shenandoah";
}

std::string_view unlock_word(FlagKind kind) {
  if (kind == FlagKind::product) return "";
  return kind == FlagKind::experimental ? "-XX:+UnlockExperimentalVMOptions"
                                        : "-XX:+UnlockDiagnosticVMOptions";
}

}  // namespace heapcast
