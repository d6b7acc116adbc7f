#include "tools/formats/regions/region_kinds.hpp"

#include <algorithm>

namespace heapcast {
namespace {

RegionKind allocation_mix_of(const RegionSample& region) {
  constexpr std::array kinds{RegionKind::tlab, RegionKind::gclab, RegionKind::plab, RegionKind::shared};
  const std::array<int, kinds.size()> levels{region.tlab, region.gclab, region.plab, region.shared};
  const int sum = region.tlab + region.gclab + region.plab + region.shared;
  // Under a percent is in use, so the levels do not tell.
  if (sum == 0) return region.generation == Generation::old ? RegionKind::plab : RegionKind::tlab;
  const auto* largest = std::max_element(levels.begin(), levels.end());
  return *largest * 3 > sum * 2 ? kinds.at(largest - levels.begin()) : RegionKind::mixed;
}

}  // namespace

RegionKind kind_of(const RegionSample& region) {
  if (region.state == RegionState::regular) return allocation_mix_of(region);
  using enum RegionKind;
  constexpr std::array by_state{uncommitted,    empty,  mixed, humongous_start,       humongous_continuation,
                                collection_set, pinned, trash, pinned_collection_set, pinned_humongous_start};
  return by_state.at(static_cast<std::size_t>(region.state));
}

std::span<const RegionKindName, region_kind_count> region_kind_names() {
  static constexpr auto names = std::to_array<RegionKindName>({
      {"empty_uncommitted", "empty, uncommitted"},
      {"empty_committed", "empty, committed"},
      {"tlab", "TLABs: new objects"},
      {"gclab", "GCLABs: copied objects"},
      {"plab", "PLABs: promoted objects"},
      {"shared", "shared: outside any buffer"},
      {"mixed", "a mix of those four"},
      {"humongous_start", "humongous, start"},
      {"humongous_continuation", "humongous, continued"},
      {"collection_set", "collection set"},
      {"trash", "trash"},
      {"pinned", "pinned"},
      {"pinned_collection_set", "pinned, in the collection set"},
      {"pinned_humongous_start", "pinned, humongous"},
  });
  return names;
}

FrameTotals totals_of(const RegionFrame& frame) {
  FrameTotals totals{frame.time, frame.activity};
  for (const RegionSample& region : frame.regions) {
    const RegionKind kind = kind_of(region);
    ++totals.regions.at(static_cast<std::size_t>(kind));
    const Bytes used = frame.region_size * region.used / 100;
    const Bytes live = frame.region_size * region.live / 100;
    if (kind != RegionKind::uncommitted) totals.committed += frame.region_size;
    totals.used += used;
    totals.live += live;
    if (region.generation == Generation::old) totals.old_used += used;
    if (kind == RegionKind::collection_set || kind == RegionKind::pinned_collection_set) {
      totals.collection_set_used += used;
      totals.collection_set_live += live;
    }
  }
  return totals;
}

}  // namespace heapcast
