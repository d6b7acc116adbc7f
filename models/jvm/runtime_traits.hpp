#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// How the modelled JDKs differ under any collector. Each collector has a table of its own traits.
struct RuntimeTraits {
  Bytes cds_heap_data;             ///< mapped into the heap at start-up
  Bytes instance_klass_size{464};  ///< where every vtable starts
};

constexpr RuntimeTraits runtime_traits(int jdk) {
  if (jdk >= 25) return {mib(1.13), Bytes(472)};
  return {jdk >= 21 ? mib(1.05) : mib(0.93)};
}

}  // namespace heapcast
