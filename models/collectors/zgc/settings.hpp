#pragma once

#include "models/jvm/jvm.hpp"

namespace heapcast::zgc {

constexpr Bytes small_page = mib(2);
constexpr Bytes largest_small_object = small_page / 8;

/// How the JDKs' ZGCs differ.
struct ZgcTraits {
  bool always_generational = false;
  int rounds_before_error = 2;   ///< of collections that a stalled allocation sees
  double uncommitted_share = 1;  ///< of the memory that stayed free for the delay
};
constexpr ZgcTraits zgc_traits(int jdk) {
  return jdk >= 25 ? ZgcTraits{true, 1, 0.9} : ZgcTraits{};
}

/// Zero in a heap that is too small for them.
Bytes medium_page_for(Bytes heap);
/// A small page, or in a heap of over 8 GiB a bundle of them that is simulated as one.
Bytes region_size_for(Bytes heap);
bool is_generational(const Jvm& jvm);

/// What the flags come to.
struct Settings {
  explicit Settings(const Jvm& jvm);

  ZgcTraits traits;
  bool generational;
  bool dynamic_workers;
  Bytes capacity;
  Bytes soft_capacity;
  Bytes medium_page;
  int young_workers;  ///< the pool of the only generation, if there is one
  int old_workers;
  int all_workers;
  int urgent_workers;  ///< for stalls and requests, with static workers
  Bytes headroom;      ///< for relocation, which the director does not count as free
  double young_fragmentation;
  double old_fragmentation;
};

}  // namespace heapcast::zgc
