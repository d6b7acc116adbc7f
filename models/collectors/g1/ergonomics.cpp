#include "models/collectors/g1/ergonomics.hpp"

#include <algorithm>
#include <bit>

#include "models/collectors/g1/jdk_traits.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast {
namespace {

Bytes choose_g1_region_size(FlagSet& flags) {
  Bytes size = flags.size("G1HeapRegionSize");
  const Bytes largest = traits_of(flags.release).largest_region;
  if (size > largest) flags.refuse("G1HeapRegionSize can be at most {}", flag_size_text(largest));
  if (traits_of(flags.release).sizes_regions_by_mean_heap) {
    return region_size_rounded_down(
        size.positive() ? size : (flags.size("InitialHeapSize") + flags.size("MaxHeapSize")) / 4096);
  }
  if (!size.positive()) size = std::min(flags.size("MaxHeapSize") / 2048, mib(32));
  size = std::max(size, mib(1));
  return Bytes(static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(size.count()))));
}

void choose_g1_workers(FlagSet& flags, std::int64_t cpus) {
  flags.suggest("ParallelGCThreads", usual_pause_workers(cpus));
  if (traits_of(flags.release).uses_all_workers) flags.suggest("UseDynamicNumberOfGCThreads", false);
  const std::int64_t parallel = flags.integer("ParallelGCThreads");
  if (parallel == 0) flags.refuse("G1 needs ParallelGCThreads of at least 1");
  if (flags.integer("ConcGCThreads") == 0)
    flags.set("ConcGCThreads", std::max<std::int64_t>((parallel + 2) / 4, 1));
  if (traits_of(flags.release).bounds_concurrent_workers && flags.integer("ConcGCThreads") > parallel) {
    flags.refuse("ConcGCThreads={} is larger than ParallelGCThreads={}", flags.integer("ConcGCThreads"),
                 parallel);
  }
  flags.suggest("G1ConcRefinementThreads", parallel);
  if (flags.given("G1UseConcRefinement") && !flags.enabled("G1UseConcRefinement")) {
    flags.set("G1ConcRefinementThreads", std::int64_t{0});
  }
}

void settle_g1_pause_goal(FlagSet& flags) {
  const std::int64_t goal = flags.integer("MaxGCPauseMillis");
  if (flags.given("GCPauseIntervalMillis") && !flags.given("MaxGCPauseMillis")) {
    flags.refuse("GCPauseIntervalMillis needs MaxGCPauseMillis beside it");
  }
  flags.suggest("GCPauseIntervalMillis", goal + 1);
  if (flags.integer("GCPauseIntervalMillis") <= goal) {
    flags.refuse("GCPauseIntervalMillis must be larger than MaxGCPauseMillis={}", goal);
  }
  if (!flags.given("GCTimeRatio") || flags.integer("GCTimeRatio") == 0)
    flags.set("GCTimeRatio", std::int64_t{traits_of(flags.release).default_time_ratio});
  const int least = traits_of(flags.release).least_confidence;
  if (flags.integer("G1ConfidencePercent") < least)
    flags.refuse("G1ConfidencePercent must be at least {}", least);
}

/// `MaxNewSize` ends up as the largest young generation of the fully grown heap.
void settle_g1_young_size(FlagSet& flags, Bytes region) {
  if (flags.integer("G1NewSizePercent") > flags.integer("G1MaxNewSizePercent")) {
    flags.refuse("G1NewSizePercent={} is larger than G1MaxNewSizePercent={}",
                 flags.integer("G1NewSizePercent"), flags.integer("G1MaxNewSizePercent"));
  }
  if (flags.given("NewRatio") && (flags.given("NewSize") || flags.given("MaxNewSize"))) {
    flags.warn("NewRatio has no effect with -Xmn, NewSize or MaxNewSize");
    flags.at("NewRatio").given = false;
  }
  const std::int64_t regions = floor_div(flags.size("MaxHeapSize"), region);
  std::int64_t most = regions * flags.integer("G1MaxNewSizePercent") / 100;
  if (flags.given("NewRatio")) most = regions / (flags.integer("NewRatio") + 1);
  if (flags.given("MaxNewSize"))
    most = std::min(floor_div(flags.size("MaxNewSize"), region), max_heap_regions);
  if (flags.given("NewSize")) most = std::max(most, floor_div(flags.size("NewSize"), region));
  flags.set("MaxNewSize", region * std::max<std::int64_t>(most, 1));
}

void check_g1_buffers(FlagSet& flags, Bytes region) {
  check_tlab_sizes(flags, region / 2);
  const auto at_most = [&](const char* name, std::int64_t limit) {
    if (flags.given(name) && flags.integer(name) > limit)
      flags.refuse("{} can be at most {} with this heap", name, limit);
  };
  at_most("YoungPLABSize", floor_div(region / 2, word_size));
  at_most("OldPLABSize", floor_div(region / 2, word_size));
  at_most("SurvivorRatio", floor_div(flags.size("MaxHeapSize"), region));
}

}  // namespace

Bytes region_size_rounded_down(Bytes wanted) {
  const auto size = static_cast<std::uint64_t>(std::clamp(wanted, mib(1), mib(32)).count());
  return Bytes(static_cast<std::int64_t>(std::bit_floor(size)));
}

void apply_g1_ergonomics(FlagSet& flags, int cpus, Bytes memory) {
  choose_heap_sizes(flags, memory, traits_of(flags.release).assumed_alignment);
  const Bytes region = choose_g1_region_size(flags);
  flags.set("G1HeapRegionSize", region);
  // A page of the card table covers 2 MiB of heap.
  align_heap_sizes(flags, region, std::max(region, mib(2)));
  flags.suggest(
      "G1EagerReclaimRemSetThreshold",
      std::max(8 * floor_div(region, mib(1)), traits_of(flags.release).least_eager_reclaim_threshold));
  choose_g1_workers(flags, cpus);
  settle_g1_pause_goal(flags);
  settle_g1_young_size(flags, region);
  check_g1_buffers(flags, region);
}

}  // namespace heapcast
