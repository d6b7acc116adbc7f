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
  /// Appends `amount` bytes to `destination`, the same share of every slice: a collector copies in the
  /// order of the object graph, which mixes the source regions.
  void deal(Bytes amount, std::vector<Slice>& destination);

  Bytes bytes() const { return bytes_; }
  std::span<const Slice> slices() const { return slices_; }

 private:
  /// Returns the place of the slice that it has joined or become.
  std::size_t merge_or_append(const Slice& slice);

  const Fates* fates_;
  std::vector<Slice> slices_;
  Bytes bytes_;
  std::size_t cursor_ = 0;
  /// Where a slice was last added, by its fate's index. Only a hint: several fates share an entry.
  std::array<std::uint32_t, 16> last_place_{};
};

}  // namespace heapcast
