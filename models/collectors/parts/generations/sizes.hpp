#pragma once

#include <algorithm>
#include <array>

#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_table.hpp"

namespace heapcast::generations {

inline constexpr std::array jdks{8, 11, 17, 21, 25};

struct SizeRange {
  Bytes least;
  Bytes initial;
  Bytes most;

  Bytes clamp(Bytes size) const { return std::clamp(size, least, most); }
};

/// Neither generation can borrow from the other.
struct Bounds {
  SizeRange young;
  SizeRange old;
  Bytes alignment;

  Bytes up(Bytes size) const { return align_up(size, alignment); }
  Bytes down(Bytes size) const { return alignment * floor_div(size, alignment); }
};

/// Addresses, counted from the start of eden.
struct Extent {
  Bytes start;
  Bytes end;

  Bytes size() const { return end - start; }
  bool operator==(const Extent&) const = default;
};

/// There may be gaps between the spaces.
struct YoungLayout {
  Bytes size;  ///< committed
  Bytes eden;
  Extent from;
  Extent to;

  bool operator==(const YoungLayout&) const = default;
};

/// Settles the heap's sizes, and leaves the young generation's in `NewSize` and `MaxNewSize`.
void choose_generation_sizes(FlagSet& flags, Bytes memory, Bytes alignment);
Bounds bounds_of(const Jvm& jvm, Bytes alignment);

/// The regions only stand for addresses. A few hundred tell finely enough where the garbage lies.
Bytes region_size_of(const Jvm& jvm);
/// Each of the four spaces may end inside a region.
constexpr int spare_regions = 4;

}  // namespace heapcast::generations
