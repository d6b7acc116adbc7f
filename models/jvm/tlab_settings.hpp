#pragma once

#include <algorithm>

#include "models/jvm/jvm.hpp"
#include "sim/heap/tlabs.hpp"

namespace heapcast {

/// Without TLABs nothing is wasted, which buffers of one word imitate.
inline TlabSettings tlab_settings_of(const Jvm& jvm, Bytes largest) {
  if (!jvm.enabled("UseTLAB")) return {.smallest = word_size, .largest = word_size};
  return {.waste_target_percent = static_cast<int>(jvm.integer("TLABWasteTargetPercent")),
          .refill_waste_fraction =
              static_cast<int>(std::min<std::int64_t>(jvm.integer("TLABRefillWasteFraction"), 1'000'000)),
          .smallest = std::min(jvm.size("MinTLABSize"), largest),
          .largest = largest,
          .fixed_size = jvm.enabled("ResizeTLAB") ? Bytes() : jvm.size("TLABSize")};
}

}  // namespace heapcast
