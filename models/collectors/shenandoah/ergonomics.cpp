#include "models/collectors/shenandoah/ergonomics.hpp"

#include <algorithm>
#include <bit>

#include "models/collectors/shenandoah/jdk_traits.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast {
namespace {

Bytes choose_shenandoah_region_size(FlagSet& flags) {
  constexpr int fewest_regions = 10;
  const Bytes heap = flags.size("MaxHeapSize");
  const Bytes least = flags.size("ShenandoahMinRegionSize");
  const Bytes most = flags.size("ShenandoahMaxRegionSize");
  if (least > most) flags.refuse("ShenandoahMinRegionSize is larger than ShenandoahMaxRegionSize");

  const bool given = flags.given("ShenandoahRegionSize");
  const Bytes size = given ? flags.size("ShenandoahRegionSize")
                           : std::clamp(heap / flags.integer("ShenandoahTargetNumRegions"), least, most);
  if (size < least || size > most) {
    flags.refuse("ShenandoahRegionSize must be in {}..{}", flag_size_text(least), flag_size_text(most));
  }
  if (const Bytes needed = given ? size : least; needed > heap / fewest_regions) {
    flags.refuse("a heap of {} holds fewer than {} regions of {}", flag_size_text(heap), fewest_regions,
                 flag_size_text(needed));
  }
  const auto whole_pages = static_cast<std::uint64_t>(align_up(size, kib(4)).count());
  return Bytes(static_cast<std::int64_t>(std::bit_floor(whole_pages)));
}

void choose_shenandoah_workers(FlagSet& flags, std::int64_t cpus) {
  flags.suggest("ConcGCThreads", std::max<std::int64_t>(1, cpus / 4));
  flags.suggest("ParallelGCThreads", std::max<std::int64_t>(1, cpus / 2));
  const std::int64_t concurrent = flags.integer("ConcGCThreads");
  const std::int64_t parallel = flags.integer("ParallelGCThreads");
  if (concurrent == 0 || parallel == 0)
    flags.refuse("Shenandoah needs ConcGCThreads and ParallelGCThreads above 0");
  if (concurrent > parallel) {
    if (flags.given("ConcGCThreads") && flags.given("ParallelGCThreads")) {
      flags.refuse("ConcGCThreads={} is larger than ParallelGCThreads={}", concurrent, parallel);
    }
    flags.suggest("ConcGCThreads", parallel);
    flags.suggest("ParallelGCThreads", concurrent);
  }
  flags.suggest("UseDynamicNumberOfGCThreads", shenandoah_traits(flags.jdk).dynamic_workers);
}

void apply_shenandoah_heuristics(FlagSet& flags) {
  const std::string& heuristics = flags.text("ShenandoahGCHeuristics");
  if (heuristics == "compact") {
    flags.suggest("ShenandoahAllocationThreshold", std::int64_t{10});
    flags.suggest("ShenandoahImmediateThreshold", std::int64_t{100});
    flags.suggest("ShenandoahGarbageThreshold", std::int64_t{10});
    flags.suggest("ShenandoahUncommitDelay", std::int64_t{1000});
    flags.suggest("ShenandoahGuaranteedGCInterval", std::int64_t{30000});
    flags.suggest("ShenandoahUncommit", true);
    flags.suggest("ShenandoahAlwaysClearSoftRefs", true);
  } else if (heuristics == "aggressive") {
    flags.suggest("ShenandoahImmediateThreshold", std::int64_t{100});
    flags.suggest("ShenandoahEvacReserveOverflow", true);
  }
}

void apply_generational_mode(FlagSet& flags) {
  if (flags.integer("ShenandoahGenerationalMinTenuringAge") >
      flags.integer("ShenandoahGenerationalMaxTenuringAge"))
    flags.refuse("ShenandoahGenerationalMinTenuringAge is larger than ShenandoahGenerationalMaxTenuringAge");
  flags.suggest("GCTimeRatio", std::int64_t{70});
}

void apply_shenandoah_mode(FlagSet& flags) {
  const std::string& mode = flags.text("ShenandoahGCMode");
  if (mode == "generational" && !shenandoah_traits(flags.jdk).has_generational_mode)
    flags.refuse("it has no ShenandoahGCMode=generational; remove the flag, or choose JDK 25");
  if (mode == "passive") {
    flags.set("ExplicitGCInvokesConcurrent", false);
    flags.set("ShenandoahImplicitGCInvokesConcurrent", false);
    flags.set("ShenandoahPacing", false);
    if (!flags.enabled("ShenandoahDegeneratedGC")) flags.set("ShenandoahEvacReserve", std::int64_t{0});
    return;
  }
  if (mode == "iu") {
    if (!shenandoah_traits(flags.jdk).has_iu_mode) flags.refuse("it has no ShenandoahGCMode=iu; use satb");
    flags.warn("ShenandoahGCMode=iu is not modelled; simulating satb");
    flags.set("ClassUnloadingWithConcurrentMark", false);
  }
  flags.suggest("ExplicitGCInvokesConcurrent", true);
  flags.suggest("ShenandoahImplicitGCInvokesConcurrent", true);
  mode == "generational" ? apply_generational_mode(flags) : apply_shenandoah_heuristics(flags);
}

void check_shenandoah_control_interval(FlagSet& flags) {
  if (!shenandoah_traits(flags.jdk).bounds_control_interval) return;
  for (const auto* name : {"ShenandoahControlIntervalMin", "ShenandoahControlIntervalMax"}) {
    if (flags.integer(name) < 1 || flags.integer(name) > 999) flags.refuse("{} must be in 1..999", name);
  }
}

}  // namespace

void apply_shenandoah_ergonomics(FlagSet& flags, int cpus, Bytes memory) {
  choose_heap_sizes(flags, memory, flags.size("ShenandoahMaxRegionSize"));
  const Bytes region = choose_shenandoah_region_size(flags);
  flags.set("ShenandoahRegionSize", region);
  if (flags.size("InitialHeapSize") == flags.size("MaxHeapSize")) flags.set("ShenandoahUncommit", false);
  align_heap_sizes(flags, region, region);
  check_tlab_sizes(flags, region);
  choose_shenandoah_workers(flags, cpus);
  flags.suggest("TLABAllocationWeight", std::int64_t{90});
  apply_shenandoah_mode(flags);
  check_shenandoah_control_interval(flags);
  if (flags.settings.contains("ShenandoahUnloadClassesFrequency") &&
      !flags.enabled("ClassUnloadingWithConcurrentMark")) {
    flags.set("ShenandoahUnloadClassesFrequency", std::int64_t{0});
  }
}

}  // namespace heapcast
