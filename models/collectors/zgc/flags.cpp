#include "models/collectors/zgc/flags.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/collectors/zgc/settings.hpp"
#include "models/jvm/flag_rows.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast::zgc {

namespace {

using namespace flag_rows;

// clang-format off
constexpr auto own_flags = std::to_array<FlagSpec>({
  {"ZGenerational", on_off, product, "-/false/~", "use a young and an old generation; always on in JDK 25"},
  {"ZAllocationSpikeTolerance", real(0, 1e6), product, "2", "factor on the allocation rate that a cycle must allow for"},
  {"ZFragmentationLimit", real(0, 100), product, "25/5/5", "% of garbage that a page may keep; with generations, an old page"},
  {"ZYoungCompactionLimit", real(0, 100), product, "-/25/25", "% of garbage that a young page may keep"},
  {"ZCollectionInterval", real(0, 1e9), product, "0", "seconds after which a cycle, or a major one, starts; 0 is off"},
  {"ZCollectionIntervalMinor", real(-1, 1e9), product, "-/-1/-1", "seconds after which a minor collection starts"},
  {"ZCollectionIntervalMajor", real(-1, 1e9), product, "-/-1/-1", "seconds after which a major collection starts"},
  {"ZCollectionIntervalOnly", on_off, product, "-/false/false", "start collections only by the interval timers, and on stalls"},
  {"ZProactive", on_off, product, "true", "collect proactively while that costs under 2% of the time"},
  {"ZUncommit", on_off, product, "true", "return unused memory to the operating system"},
  {"ZUncommitDelay", whole(), product, "300", "seconds that memory must be unused before it is uncommitted"},
  {"ZTenuringThreshold", whole(-1, 15), diagnostic, "-/-1/-1", "collections before promotion; -1 lets ZGC compute it"},
  {"ZYoungGCThreads", threads, diagnostic, "-/0/0", "workers for the young generation"},
  {"ZOldGCThreads", threads, diagnostic, "-/0/0", "workers for the old generation"},
});
// clang-format on

constexpr auto unmodelled_flags = std::to_array<OtherFlagGroup>({
    {{OtherFlag::Effect::none}, "ZStatisticsInterval"},
    {{OtherFlag::Effect::unmodelled},
     "ZMarkStackSpaceLimit ZStress* ZVerify* ZBufferStoreBarriers ZIndexDistributorStrategy"},
});

bool has_generations(FlagSet& flags) {
  return zgc_traits(flags.jdk).always_generational ||
         (flags.settings.contains("ZGenerational") && flags.enabled("ZGenerational"));
}

void choose_workers(FlagSet& flags, int cpus, bool generational) {
  // Each worker has a page of its own, and these may take a fiftieth of the heap.
  const auto share_of_cpus = [&](double share) {
    const std::int64_t by_heap = floor_div(flags.size("MaxHeapSize") * 0.02, small_page);
    return std::max<std::int64_t>(1, std::min<std::int64_t>(std::llround(std::ceil(share * cpus)), by_heap));
  };
  const bool dynamic = flags.enabled("UseDynamicNumberOfGCThreads");
  flags.suggest("ParallelGCThreads", share_of_cpus(0.6));
  flags.suggest("ConcGCThreads", share_of_cpus(dynamic || generational ? 0.25 : 0.125));
  for (const auto* name : {"ParallelGCThreads", "ConcGCThreads"}) {
    if (flags.integer(name) == 0) flags.refuse("ZGC needs {} of at least 1", name);
  }
  if (!generational) return;
  const auto given = [&](const char* name) { return flags.given(name) ? flags.integer(name) : 0; };
  flags.suggest("ConcGCThreads",
                std::max({flags.integer("ConcGCThreads"), given("ZYoungGCThreads"), given("ZOldGCThreads")}));
  const std::int64_t all = flags.integer("ConcGCThreads");
  flags.suggest("ZYoungGCThreads", dynamic ? all : std::max<std::int64_t>(1, all * 9 / 10));
  flags.suggest("ZOldGCThreads",
                dynamic ? all : std::max<std::int64_t>(1, all - flags.integer("ZYoungGCThreads")));
  for (const auto* name : {"ZYoungGCThreads", "ZOldGCThreads"}) {
    if (flags.integer(name) < 1 || flags.integer(name) > all)
      flags.refuse("{} must be from 1 to ConcGCThreads={}", name, all);
  }
}

/// Every age costs a page of each kind for each worker, and these may take what young pages may waste.
void choose_ages(FlagSet& flags) {
  const Bytes heap = flags.size("MaxHeapSize");
  const Bytes per_age = medium_page_for(heap) + small_page * flags.integer("ConcGCThreads");
  const std::int64_t ages = ceil_div(heap * (flags.real("ZYoungCompactionLimit") / 100), per_age);
  const std::int64_t fixed = flags.integer("ZTenuringThreshold");
  flags.suggest("MaxTenuringThreshold", fixed >= 0 ? fixed : std::min<std::int64_t>(ages, oldest_age));
  if (fixed > flags.integer("MaxTenuringThreshold"))
    flags.refuse("ZTenuringThreshold can be at most MaxTenuringThreshold={}",
                 flags.integer("MaxTenuringThreshold"));
}

}  // namespace

CollectorFlags collector_flags() {
  return {.selector = {"UseZGC", on_off, product, "false", "collect with ZGC"},
          .own = own_flags,
          .borrowed = "SoftMaxHeapSize MaxTenuringThreshold",
          .ignored =
              "HeapSizePerGCThread UseCompressedOops ClassUnloadingWithConcurrentMark "
              "ExplicitGCInvokesConcurrent",
          .unsimulated = "MinTLABSize MaxMetaspaceExpansion",
          .headline = "SoftMaxHeapSize ZAllocationSpikeTolerance",
          .unmodelled = unmodelled_flags};
}

void apply_ergonomics(FlagSet& flags, int cpus, Bytes memory) {
  const bool generational = has_generations(flags);
  flags.set("UseCompressedOops", false);
  choose_heap_sizes(flags, memory, small_page);
  align_heap_sizes(flags, region_size_for(flags.size("MaxHeapSize")), small_page);
  check_tlab_sizes(flags, largest_small_object);
  if (zgc_traits(flags.jdk).always_generational) flags.suggest("TLABSize", largest_small_object.count());
  choose_workers(flags, cpus, generational);
  if (!generational) {
    flags.suggest("ZFragmentationLimit", 25.0);
    flags.suggest("ZAllocationSpikeTolerance", flags.enabled("UseDynamicNumberOfGCThreads") ? 1.0 : 2.0);
    return;
  }
  choose_ages(flags);
  if (flags.given("ZCollectionInterval"))
    flags.suggest("ZCollectionIntervalMajor", flags.real("ZCollectionInterval"));
  if (!flags.given("MaxHeapSize") && !flags.given("MaxRAMPercentage"))
    flags.suggest("SoftMaxHeapSize", flags.integer("MaxHeapSize") * 90 / 100);
}

void warn_of_conflicts(FlagSet& flags) {
  const bool fixed = flags.size("MinHeapSize") == flags.size("MaxHeapSize");
  for (const auto* name : {"ZUncommit", "ZUncommitDelay"})
    flags.warn_if_defeated(name, fixed, "-Xms equal to -Xmx");
  const bool generational = has_generations(flags);
  if (flags.given("ParallelGCThreads") && (generational || flags.enabled("UseDynamicNumberOfGCThreads")))
    flags.warn(
        "ParallelGCThreads has no effect under ZGC, whose pauses are too short to need several threads");
  if (generational) return;
  for (const auto* name : {"ZYoungCompactionLimit", "ZCollectionIntervalMinor", "ZCollectionIntervalMajor",
                           "ZCollectionIntervalOnly", "ZTenuringThreshold", "ZYoungGCThreads",
                           "ZOldGCThreads", "MaxTenuringThreshold"}) {
    if (flags.given(name)) flags.warn("{} has no effect under ZGC without generations", name);
  }
}

}  // namespace heapcast::zgc
