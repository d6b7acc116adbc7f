#include "sim/heap/slice_pile.hpp"

#include <algorithm>
#include <bit>

#include "sim/core/random.hpp"

namespace heapcast {
namespace {

// Bounds the search for a slice to merge with. One that is missed costs only memory.
constexpr std::size_t merge_search_depth = 1024;
constexpr std::size_t handle_merge_search_depth = 4;
constexpr std::size_t usual_slices = 16;
// A slice that is left with no more than this goes to one region whole.
constexpr Bytes smallest_split{1024};

}  // namespace

void SlicePile::add(const Slice& slice) {
  if (!slice.bytes.positive()) return;
  bytes_ += slice.bytes;
  if (Slice* twin = twin_of(slice)) return twin->absorb(slice);
  last_place_[hint_for(slice)] = static_cast<std::uint16_t>(merge_or_append(slice));
}

void SlicePile::settle_and_add(Slice slice, Bytes live) {
  fates_->settle(slice, live);
  add(slice);
}

std::size_t SlicePile::merge_or_append(const Slice& slice) {
  const auto merges_with = [&](std::size_t i) {
    return slices_[i].fate == slice.fate && fates_->try_merge(slices_[i], slice);
  };
  if (fates_->is_handle(slice.fate)) {
    for (std::size_t back = 1; back <= std::min(handle_merge_search_depth, slices_.size()); ++back) {
      if (merges_with(slices_.size() - back)) return slices_.size() - back;
    }
  } else {
    // Eden's slices come in the order of their birth, so most join the one before.
    const std::size_t last = last_place_[hint_for(slice)];
    if (slice.age == 0 && last < slices_.size() && merges_with(last)) return last;
    // Regions hold their slices in much the same order, so the search goes on from the last match.
    for (std::size_t tried = 0; tried < std::min(merge_search_depth, slices_.size()); ++tried) {
      if (++cursor_ >= slices_.size()) cursor_ = 0;
      if (merges_with(cursor_)) return cursor_;
    }
  }
  if (slices_.empty()) slices_.reserve(usual_slices);
  slices_.push_back(slice);
  return slices_.size() - 1;
}

void SlicePile::deal(Bytes amount, std::vector<Slice>& destination) {
  Bytes wanted = std::min(amount, bytes_);
  Bytes unvisited = bytes_;
  bytes_ -= wanted;
  for (Slice& slice : slices_) {
    if (!wanted.positive()) break;
    const Bytes fair = slice.bytes <= smallest_split ? slice.bytes : slice.bytes * (wanted / unvisited);
    unvisited -= slice.bytes;
    const Bytes part = std::clamp(fair, wanted - unvisited, std::min(wanted, slice.bytes));
    if (!part.positive()) continue;
    destination.push_back(slice);
    destination.back().bytes = part;
    slice.bytes -= part;
    slice.dither = dither_from(mix(std::bit_cast<std::uint32_t>(slice.dither), part.count()));
    wanted -= part;
  }
  std::erase_if(slices_, [](const Slice& slice) { return !slice.bytes.positive(); });
}

}  // namespace heapcast
