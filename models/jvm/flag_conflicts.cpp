#include <algorithm>
#include <array>

#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_value.hpp"

namespace heapcast {
namespace {

void warn_if_defeated(FlagSet& flags, std::string_view loser, bool defeated, std::string_view winner) {
  if (defeated && flags.given(loser)) flags.warn("{} has no effect with {}", loser, winner);
}

void warn_of_other_collector(FlagSet& flags, CollectorKind collector) {
  std::string names;
  int count = 0;
  for (const auto& [name, setting] : flags.settings) {
    if (!setting.given || find_flag(name)->collector.value_or(collector) == collector) continue;
    names += (count++ > 0 ? ", " : "") + name;
  }
  if (count > 0)
    flags.warn("{} {} no effect under {}", names, count > 1 ? "have" : "has", collector_title(collector));
}

/// Flags that are checked and reported, but whose mechanism the simulation leaves out.
void warn_of_unsimulated(FlagSet& flags, CollectorKind collector) {
  constexpr auto names = std::to_array<std::string_view>(
      {"UseTLAB", "GCLockerEdenExpansionPercent", "GCLockerRetryAllocationCount",
       "G1NumCollectionsKeepPinned", "ShenandoahAlwaysClearSoftRefs", "ShenandoahControlIntervalMax",
       "ShenandoahControlIntervalAdjustPeriod", "ShenandoahPacingIdleSlack", "ShenandoahNoProgressThreshold",
       "ShenandoahUnloadClassesFrequency"});
  for (const auto name : names) {
    if (!flags.given(name)) continue;
    const FlagSpec& flag = *find_flag(name);
    const auto& value = flags.at(name).value;
    if (flag.collector.value_or(collector) != collector || value == flag.default_for(flags.jdk)) continue;
    flags.warn("{}={} affects GC but is not modelled", name, flag_value_text(flag.domain.type, value));
  }
}

void warn_of_young_conflicts(FlagSet& flags) {
  const bool ratio = flags.given("NewRatio");
  const bool pinned =
      flags.given("NewSize") && flags.given("MaxNewSize") &&
      flags.size("MaxNewSize") <= std::max(flags.size("NewSize"), flags.size("G1HeapRegionSize"));
  if ((ratio || pinned) && flags.given("MaxGCPauseMillis")) {
    flags.warn("{} fixes the young generation's size, so G1 cannot size it to meet MaxGCPauseMillis",
               ratio ? "NewRatio" : "-Xmn (or NewSize equal to MaxNewSize)");
  }
  warn_if_defeated(flags, "G1NewSizePercent", ratio || flags.given("NewSize"), "-Xmn, NewSize or NewRatio");
  warn_if_defeated(flags, "G1MaxNewSizePercent", ratio || flags.given("MaxNewSize"),
                   "-Xmn, MaxNewSize or NewRatio");
  if (flags.given("NewSize") && flags.size("NewSize") >= flags.size("MaxHeapSize")) {
    flags.warn(
        "the young generation (-Xmn or NewSize) is as large as the heap, and leaves no room for old objects");
  }
}

void warn_of_g1_conflicts(FlagSet& flags) {
  warn_of_young_conflicts(flags);
  const bool adaptive = flags.enabled("G1UseAdaptiveIHOP");
  if (adaptive && flags.given("InitiatingHeapOccupancyPercent")) {
    flags.warn(
        "InitiatingHeapOccupancyPercent holds only until G1 has learnt its own threshold; "
        "-XX:-G1UseAdaptiveIHOP keeps it");
  }
  warn_if_defeated(flags, "G1AdaptiveIHOPNumInitialSamples", !adaptive, "-XX:-G1UseAdaptiveIHOP");
  for (const auto* name : {"MinHeapFreeRatio", "MaxHeapFreeRatio", "GCTimeRatio"}) {
    warn_if_defeated(flags, name, flags.size("MinHeapSize") == flags.size("MaxHeapSize"),
                     "-Xms equal to -Xmx");
  }
  for (const auto* name : {"G1PeriodicGCInvokesConcurrent", "G1PeriodicGCSystemLoadThreshold"}) {
    warn_if_defeated(flags, name, flags.integer("G1PeriodicGCInterval") == 0, "G1PeriodicGCInterval at 0");
  }
}

void warn_of_shenandoah_conflicts(FlagSet& flags) {
  warn_if_defeated(flags, "ShenandoahGCHeuristics", flags.text("ShenandoahGCMode") == "passive",
                   "the passive mode");
  warn_if_defeated(flags, "ShenandoahAllocationThreshold", flags.text("ShenandoahGCHeuristics") != "compact",
                   "heuristics other than compact");
  warn_if_defeated(flags, "ShenandoahUncommitDelay", !flags.enabled("ShenandoahUncommit"),
                   "uncommit off, as it is when -Xms equals -Xmx");
  warn_if_defeated(flags, "ShenandoahPacingMaxDelay", !flags.enabled("ShenandoahPacing"), "pacing off");
}

}  // namespace

void warn_of_conflicts(FlagSet& flags, CollectorKind collector) {
  warn_of_other_collector(flags, collector);
  warn_of_unsimulated(flags, collector);
  for (const auto* name : {"MaxRAMPercentage", "MinRAMPercentage", "MaxRAMFraction"}) {
    warn_if_defeated(flags, name, flags.given("MaxHeapSize"), "-Xmx");
  }
  warn_if_defeated(flags, "InitialRAMPercentage", flags.given("InitialHeapSize"), "-Xms");
  warn_if_defeated(flags, "ExplicitGCInvokesConcurrent", flags.enabled("DisableExplicitGC"),
                   "DisableExplicitGC");
  if (collector == CollectorKind::g1) {
    warn_of_g1_conflicts(flags);
  } else {
    warn_of_shenandoah_conflicts(flags);
  }
}

}  // namespace heapcast
