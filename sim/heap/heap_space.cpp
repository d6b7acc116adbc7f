#include "sim/heap/heap_space.hpp"

#include <algorithm>
#include <stdexcept>

namespace heapcast {
namespace {

void require_of_space(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

}  // namespace

int HeapSpace::regions_for(Bytes total, int spaces, Bytes region_size) {
  return static_cast<int>(ceil_div(total, region_size)) + spaces - 1;
}

void HeapSpace::resize(Bytes capacity) {
  require_of_space(capacity >= used_, "a space cannot shrink below what it holds");
  capacity_ = capacity;
}

void HeapSpace::give_capacity(HeapSpace& receiver, Bytes bytes) {
  require_of_space(bytes >= Bytes(), "a space cannot give less than nothing");
  resize(capacity_ - bytes);
  receiver.capacity_ += bytes;
}

void HeapSpace::place_at(int first_region) {
  require_of_space(regions_.empty() || first_region == first_region_, "a space that holds data cannot move");
  first_region_ = first_region;
}

int HeapSpace::top_region() {
  require_of_space(room().positive(), "a full space has no region to fill");
  if (!regions_.empty() && heap_->room_in(regions_.back()).positive()) return regions_.back();
  const int region = first_region_ != no_region
                         ? first_region_ + static_cast<int>(regions_.size())
                         : (heap_->free().size() > 0 ? heap_->free() : heap_->uncommitted()).lowest();
  require_of_space(region != no_region && region < heap_->size(),
                   "the heap has too few regions for its spaces");
  heap_->open(region, generation_);
  regions_.push_back(region);
  return region;
}

void HeapSpace::note_filled(Bytes bytes) {
  require_of_space(bytes <= room(), "a space is overfilled");
  used_ += bytes;
}

void HeapSpace::append(const Slice& slice, Lab lab) {
  require_of_space(slice.bytes <= room(), "a space is overfilled");
  Slice piece = slice;
  for (Bytes left = slice.bytes; left.positive(); left -= piece.bytes) {
    const int region = top_region();
    piece.bytes = std::min(left, heap_->room_in(region));
    (*heap_)[region].slices.push_back(piece);
    heap_->fill(region, lab, piece.bytes);
    used_ += piece.bytes;
  }
}

void HeapSpace::adopt(int region) {
  require_of_space(!(*heap_)[region].empty(), "a space cannot adopt an empty region");
  note_filled((*heap_)[region].used);
  (*heap_)[region].generation = generation_;
  regions_.push_back(region);
}

void HeapSpace::hand_over(int region, HeapSpace& receiver) {
  require_of_space((*heap_)[region].used <= receiver.room(), "a space is overfilled");
  remove(region);
  receiver.adopt(region);
}

void HeapSpace::reclaim(int region) {
  remove(region);
  heap_->reclaim(region);
}

void HeapSpace::reclaim_above(std::size_t kept) {
  for (; regions_.size() > kept; regions_.pop_back()) {
    used_ -= (*heap_)[regions_.back()].used;
    heap_->reclaim(regions_.back());
  }
}

void HeapSpace::remove(int region) {
  require_of_space(std::erase(regions_, region) == 1, "the region is not in this space");
  used_ -= (*heap_)[region].used;
}

void HeapSpace::check() const {
  Bytes used;
  for (const int region : regions_) {
    require_of_space((*heap_)[region].generation == generation_, "a region is not of its space's generation");
    used += (*heap_)[region].used;
  }
  require_of_space(used == used_, "the regions' used bytes do not add up to their space's");
}

}  // namespace heapcast
