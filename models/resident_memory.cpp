#include "models/resident_memory.hpp"

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/scenario.hpp"

namespace heapcast {
namespace {

/// Compiled code, symbols and the compilers' working memory all grow with the classes.
Bytes usual_other_memory(Bytes metaspace) {
  // Fitted to what tools/dev/probe/native_memory.py measures, for programs with up to 12 MiB of metaspace.
  constexpr Bytes least = mib(51);
  constexpr double per_byte_at_first = 4.5;
  // Guesses: the compilers' memory levels off, and a smaller share of a large program is hot.
  constexpr Bytes first_metaspace = mib(16);
  constexpr double per_byte_later = 2;
  const Bytes first = std::min(metaspace, first_metaspace);
  return least + first * per_byte_at_first + (metaspace - first) * per_byte_later;
}

}  // namespace

ResidentMemory resident_memory(const Jvm& jvm, HeapFootprint heap, Bytes metaspace,
                               const OtherMemory& other) {
  // A heap of spaces commits more than the regions that stand for its addresses have held.
  heap.touched = jvm.enabled("AlwaysPreTouch") ? heap.committed : std::min(heap.touched, heap.committed);
  return {.heap = heap.touched,
          .collector = model_of(jvm).own_memory(jvm, heap),
          .metaspace = metaspace,
          .other = other.size.value_or(usual_other_memory(metaspace))};
}

}  // namespace heapcast
