#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/heap/fates.hpp"

namespace heapcast {

/// Live objects on their way to new regions. Slices merge as they are added, so that their number
/// follows the number of fates and not the length of the run.
class SlicePile {
 public:
  explicit SlicePile(const Fates& fates) : fates_(&fates) {}

  /// The slice must have been settled at the present clock.
  void add(const Slice& slice);
  /// Adds `live` bytes of a slice, all of which count as alive now.
  void add_survivors(const Slice& slice, Bytes live) {
    Slice* twin = twin_of(slice);
    if (twin == nullptr) return settle_and_add(slice, live);
    twin->absorb(live, slice.object_size);
    bytes_ += live;
  }
  /// Appends `amount` bytes to `destination`, the same share of every slice: a collector copies in the
  /// order of the object graph, which mixes the source regions.
  void deal(Bytes amount, std::vector<Slice>& destination);

  Bytes bytes() const { return bytes_; }
  std::span<const Slice> slices() const { return slices_; }

 private:
  static constexpr std::size_t hints = 128;
  static std::size_t hint_for(const Slice& slice) { return (slice.fate.index + slice.age * 8U) % hints; }

  /// Without a memory, one slice takes all of a fate, age and site. Returns it, if the hint leads there.
  Slice* twin_of(const Slice& slice) {
    const std::size_t place = last_place_[hint_for(slice)];
    if (place >= slices_.size()) return nullptr;
    Slice& there = slices_[place];
    const bool alike = there.fate == slice.fate && there.age == slice.age && there.site == slice.site;
    return alike && fates_->is_memoryless(slice.fate) ? &there : nullptr;
  }
  void settle_and_add(Slice slice, Bytes live);
  /// Returns the place of the slice that it has joined or become.
  std::size_t merge_or_append(const Slice& slice);

  const Fates* fates_;
  std::vector<Slice> slices_;
  Bytes bytes_;
  std::size_t cursor_ = 0;
  /// Where a slice of a fate and age was last added. Only a hint: several share an entry.
  std::array<std::uint16_t, hints> last_place_{};
};

}  // namespace heapcast
