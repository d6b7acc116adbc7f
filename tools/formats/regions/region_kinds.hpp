#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "tools/formats/regions/region_frame.hpp"

// The entries of a legend, and what a frame adds up to.
namespace heapcast {

/// A region's state, and for a regular one, where its bytes came from.
enum class RegionKind : std::uint8_t {
  uncommitted,
  empty,
  tlab,
  gclab,
  plab,
  shared,
  mixed,  ///< none of the four holds over two thirds
  humongous_start,
  humongous_continuation,
  collection_set,
  trash,
  pinned,
  pinned_collection_set,
  pinned_humongous_start,
};
constexpr std::size_t region_kind_count = static_cast<std::size_t>(RegionKind::pinned_humongous_start) + 1;

struct RegionKindName {
  std::string_view key;  ///< in JSON
  std::string_view label;
};

RegionKind kind_of(const RegionSample& region);
/// In the order of `RegionKind`.
std::span<const RegionKindName, region_kind_count> region_kind_names();

/// Sizes are exact to a percent of each region.
struct FrameTotals {
  Duration time;
  Activity activity;
  Bytes committed;
  Bytes used;
  Bytes old_used;
  Bytes live;
  Bytes collection_set_used;
  Bytes collection_set_live;
  std::array<int, region_kind_count> regions{};  ///< by `RegionKind`
};

FrameTotals totals_of(const RegionFrame& frame);

}  // namespace heapcast
