#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

class Jvm;
struct HeapFootprint;
struct OtherMemory;

/// What a process has in memory at its peak, by part.
struct ResidentMemory {
  Bytes heap;       ///< the part that has been touched
  Bytes collector;  ///< its own structures
  Bytes metaspace;
  Bytes other;  ///< compiled code, stacks, buffers, libraries and what malloc keeps

  Bytes total() const { return heap + collector + metaspace + other; }
};

ResidentMemory resident_memory(const Jvm& jvm, HeapFootprint heap, Bytes metaspace, const OtherMemory& other);

}  // namespace heapcast
