#pragma once

#include <cstdint>

#include "models/collectors/shenandoah/jdk_traits.hpp"
#include "sim/heap/tlabs.hpp"

namespace heapcast {
class Jvm;
}

namespace heapcast::shenandoah {

/// What `ShenandoahGCHeuristics` and the passive mode choose between.
enum class Style : std::uint8_t { adaptive, fixed_threshold, compact, aggressive, passive };

/// HotSpot divides first.
constexpr Bytes percent_of(Bytes size, std::int64_t percent) {
  return size / 100 * percent;
}

bool is_generational(const Jvm& jvm);

/// The flags that the collector reads while it runs.
struct Settings {
  explicit Settings(const Jvm& jvm);

  ShenandoahTraits traits;
  Style style;
  Bytes region_size;
  Bytes capacity;
  Bytes soft_capacity;
  Bytes largest_ordinary_object;
  TlabSettings tlabs;

  Bytes reserve;  ///< kept from the program for copies
  bool reserve_overflows;
  double evacuation_waste;
  Bytes most_evacuated;  ///< live bytes in an adaptive collection set
  Bytes big_garbage;     ///< in a region, which makes it worth evacuating
  Bytes min_free;
  std::int64_t immediate_percent;

  Duration poll_interval;
  Duration guaranteed_interval;  ///< 0 if off
  bool explicit_disabled;
  bool explicit_is_concurrent;
  bool implicit_is_concurrent;
  bool unloads_classes;  ///< in concurrent cycles

  bool degenerates;
  std::int64_t degenerations_before_full;
  Bytes critical_free;
  bool moves_humongous;
  bool generational;
};

}  // namespace heapcast::shenandoah
