#include "models/collectors/zgc/own_memory.hpp"

namespace heapcast::zgc {

/// Live maps, forwarding tables and remembered sets are made page by page, so they follow the heap in use.
/// Both figures are as tools/dev/probe/native_memory.py measures them, and hold with and without generations.
Bytes own_memory(const Jvm& /*jvm*/, const HeapFootprint& heap) {
  constexpr Bytes least = mib(8);
  constexpr double share_of_used = 0.025;
  return least + (heap.had_cycle ? heap.used * share_of_used : Bytes());
}

}  // namespace heapcast::zgc
