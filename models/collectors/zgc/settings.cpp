#include "models/collectors/zgc/settings.hpp"

#include <algorithm>
#include <bit>

namespace heapcast::zgc {

Bytes medium_page_for(Bytes heap) {
  const auto most = static_cast<std::uint64_t>(std::min(heap / 32, mib(32)).count());
  const Bytes size(static_cast<std::int64_t>(std::bit_floor(most)));
  return size > small_page ? size : Bytes();
}

Bytes region_size_for(Bytes heap) {
  constexpr int most_regions = 4096;
  const auto size = static_cast<std::uint64_t>(std::max(heap / most_regions, small_page).count());
  return Bytes(static_cast<std::int64_t>(std::bit_ceil(size)));
}

bool is_generational(const Jvm& jvm) {
  return zgc_traits(jvm.jdk()).always_generational ||
         (jvm.has("ZGenerational") && jvm.enabled("ZGenerational"));
}

Settings::Settings(const Jvm& jvm)
    : traits(zgc_traits(jvm.jdk())),
      generational(is_generational(jvm)),
      dynamic_workers(jvm.enabled("UseDynamicNumberOfGCThreads")),
      capacity(jvm.size("MaxHeapSize")),
      soft_capacity(jvm.size("SoftMaxHeapSize")),
      medium_page(medium_page_for(capacity)),
      young_workers(static_cast<int>(jvm.integer(generational ? "ZYoungGCThreads" : "ConcGCThreads"))),
      old_workers(generational ? static_cast<int>(jvm.integer("ZOldGCThreads")) : 0),
      all_workers(static_cast<int>(jvm.integer("ConcGCThreads"))),
      urgent_workers(dynamic_workers || generational
                         ? young_workers
                         : std::max(young_workers, static_cast<int>(jvm.integer("ParallelGCThreads")))),
      headroom(small_page * (generational ? all_workers : urgent_workers) + medium_page),
      young_fragmentation(jvm.real(generational ? "ZYoungCompactionLimit" : "ZFragmentationLimit") / 100),
      old_fragmentation(jvm.real("ZFragmentationLimit") / 100) {}

}  // namespace heapcast::zgc
