#include "models/resident_memory.hpp"

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/scenario.hpp"

namespace heapcast {
namespace {

/// Compiled code, symbols and the compilers' working memory all grow with the classes. Fitted to what
/// tools/dev/probe/native_memory.py measures.
Bytes usual_other_memory(Bytes metaspace) {
  constexpr Bytes least = mib(45);
  constexpr double per_byte_of_metaspace = 3;
  return least + metaspace * per_byte_of_metaspace;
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
