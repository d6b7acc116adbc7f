#include "sim/heap/heap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace heapcast {
void Heap::refuse(int index, const char* what) {
  throw std::logic_error(fmt::format("region {}: {}", index, what));
}

Heap::Heap(Bytes region_size, int regions, bool pre_touch)
    : region_size_(region_size),
      pre_touch_(pre_touch),
      regions_(regions),
      free_(regions),
      uncommitted_(regions),
      touched_(regions) {
  for (int index = 0; index < regions; ++index) uncommitted_.set(index, true);
}

int Heap::lowest_empty_run(int length, bool committed_only) const {
  if (committed_only) return free_.lowest_run(length);
  RegionSet either = free_;
  either.add_all(uncommitted_);
  return either.lowest_run(length);
}

void Heap::commit(int index, bool committed) {
  uncommitted_.set(index, !committed);
  set_touched(index, committed && pre_touch_);
  peak_committed_ = std::max(peak_committed_, Heap::committed());
}

void Heap::set_touched(int index, bool touched) {
  touched_.set(index, touched);
  peak_touched_regions_ = std::max(peak_touched_regions_, touched_.size());
}

void Heap::place_humongous(int first, const Slice& object, Generation generation, bool padded) {
  Bytes left = object.bytes;
  for (int index = first; left.positive(); ++index, left -= region_size_) {
    open(index, generation,
         index == first ? RegionState::humongous_start : RegionState::humongous_continuation);
    fill(index, Lab::shared, padded ? region_size_ : std::min(left, region_size_));
  }
  regions_[first].slices.push_back(object);
}

int Heap::humongous_length(int first) const {
  return static_cast<int>(ceil_div(regions_[first].slices.front().bytes, region_size_));
}

Bytes Heap::take_first_touches() {
  return std::exchange(first_touches_, Bytes());
}

LiveData Heap::reachable_in(int index, const Fates& fates) const {
  LiveData live;
  for (const Slice& slice : regions_[index].slices) {
    if (const Bytes bytes = fates.reachable(slice); bytes.positive()) live.add(slice, bytes);
  }
  return live;
}

Bytes Heap::reachable(const Fates& fates) const {
  Bytes total;
  for (int index = 0; index < size(); ++index) total += reachable_in(index, fates).bytes;
  return total;
}

void Heap::check() const {
  Bytes used;
  for (int index = 0; index < size(); ++index) {
    check_region(index);
    used += regions_[index].used;
  }
  if (used != used_) throw std::logic_error("the regions' used bytes do not add up to the heap's");
}

void Heap::check_region(int index) const {
  const Region& region = regions_[index];
  const auto require = [index](bool holds, const char* what) {
    if (!holds) refuse(index, what);
  };
  require(region.used >= Bytes() && region.used <= region_size_, "used is out of bounds");
  require(region.used == region.tlab + region.gclab + region.plab + region.shared, "buffers do not add up");
  require(region.live <= region.used, "more is live than used");
  require(region.empty() == (region.generation == Generation::none), "generation and state disagree");
  require(!region.empty() || (!region.used.positive() && region.slices.empty()), "empty but holds data");
  require(free_.contains(index) == (region.state == RegionState::empty_committed), "wrong in the free set");
  if (region.state == RegionState::humongous_continuation) {
    require(index > 0 && regions_[index - 1].humongous(), "continues no humongous object");
  }
  Bytes held;
  for (const Slice& slice : region.slices) {
    require(slice.bytes.positive(), "holds an empty slice");
    held += slice.bytes;
  }
  require(region.starts_humongous() || region.state == RegionState::trash || held <= region.used,
          "its slices exceed its used bytes");
}

}  // namespace heapcast
