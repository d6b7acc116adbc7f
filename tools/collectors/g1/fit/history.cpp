#include "tools/collectors/g1/fit/history.hpp"

#include "models/collectors/g1/jdk_traits.hpp"

namespace heapcast::fit {

History read_history(const GcLog& log, const Jvm& jvm) {
  History history =
      read_history(log, jvm.size("G1HeapRegionSize"), static_cast<int>(jvm.integer("ParallelGCThreads")));
  history.full_gc_prepares_free_regions = traits_of(jvm.release().feature).full_gc_prepares_free_regions;
  history.retains_failed_regions = jvm.has("G1RetainRegionLiveThresholdPercent");
  return history;
}

}  // namespace heapcast::fit
