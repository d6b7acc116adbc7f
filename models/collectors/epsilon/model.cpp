#include <array>

#include "models/collectors/epsilon/collector.hpp"
#include "models/jvm/flag_rows.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast::epsilon {

namespace {

using namespace flag_rows;

constexpr auto own_flags = std::to_array<FlagSpec>({
    {"EpsilonMinHeapExpand", bytes(Bytes(1)), experimental, "128m", "smallest growth of the heap"},
    {"EpsilonMaxTLABSize", bytes(Bytes(1)), experimental, "4m", "largest TLAB"},
    {"EpsilonPrintHeapSteps", whole(), experimental, "20", "log lines until the heap is full; 0 is off"},
});
constexpr std::array unmodelled_flags{OtherFlagGroup{{OtherFlag::Effect::unmodelled}, "Epsilon*"}};

void apply_ergonomics(FlagSet& flags, int /*cpus*/, Bytes memory) {
  constexpr Bytes page = kib(4);
  // HotSpot's
  choose_heap_sizes(flags, memory, page);
  align_heap_sizes(flags, region_size_for(flags.size("MaxHeapSize")), page);
}

}  // namespace

const CollectorModel& model() {
  static const CollectorModel epsilon{
      .name = "epsilon",
      .title = "Epsilon",
      .flags =
          {.selector = {"UseEpsilonGC", on_off, experimental, "false", "never collect"},
           .own = own_flags,
           .ignored =
               "ParallelGCThreads ConcGCThreads UseDynamicNumberOfGCThreads HeapSizePerGCThread "
               "MetaspaceSize ClassUnloading ClassUnloadingWithConcurrentMark ExplicitGCInvokesConcurrent "
               "DisableExplicitGC MinMetaspaceFreeRatio MaxMetaspaceFreeRatio MinMetaspaceExpansion "
               "MaxMetaspaceExpansion",
           .unmodelled = unmodelled_flags},
      .apply_ergonomics = apply_ergonomics,
      .region_size = [](const Jvm& jvm) { return region_size_for(jvm.size("MaxHeapSize")); },
      .make = make_collector,
  };
  return epsilon;
}

}  // namespace heapcast::epsilon
