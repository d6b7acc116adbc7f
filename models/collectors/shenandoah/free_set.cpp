#include "models/collectors/shenandoah/free_set.hpp"

#include <algorithm>

namespace heapcast::shenandoah {
namespace {

constexpr Bytes smallest_useful_room = kib(2);  // HotSpot's smallest buffer
constexpr int searches_between_turns = 256;     // HotSpot's
// After so many regions that are too full for an object, an empty one is taken without looking further.
constexpr int misses_before_empty_region = 16;

}  // namespace

FreeSet::FreeSet(Heap& heap, const Settings& settings)
    : heap_(heap),
      settings_(settings),
      program_(heap.size()),
      usable_(heap.size()),
      empty_(heap.size()),
      reserve_(heap.size()),
      empty_since_(heap.size()) {}

inline Bytes FreeSet::room_of(int index) const {
  const RegionState state = heap_[index].state;
  if (state == RegionState::trash) return heap_.region_size();
  return state <= RegionState::regular || state == RegionState::pinned ? heap_.room_in(index) : Bytes();
}

void FreeSet::rebuild_with(Bytes reserve, int old_spare) {
  wanted_reserve_ = reserve;
  wanted_old_spare_ = old_spare;
  rebuild();
}

void FreeSet::rebuild() {
  for (RegionSet* set : {&program_, &reserve_, &old_ends_, &old_spare_}) set->clear();
  available_ = reserved_ = old_room_ = {};
  buffer_region_ = no_region;
  searches_until_turn_ = 0;
  for (int index = heap_.size() - 1; index >= 0; --index) {
    const Bytes room = room_of(index);
    if (room < smallest_useful_room) continue;
    const bool may_be_reserved =
        settings_.traits.partitioned_free_set || (room == heap_.region_size() && index > 0);
    const bool whole = room == heap_.region_size();
    if (whole ? old_spare_.size() < wanted_old_spare_ : heap_[index].generation == Generation::old) {
      (whole ? old_spare_ : old_ends_).set(index, true);
      old_room_ += room;
    } else if (reserved_ < wanted_reserve_ && may_be_reserved) {
      reserve_.set(index, true);
      reserved_ += room;
    } else {
      program_.set(index, true);
      available_ += room;
    }
  }
  sort_program_regions();
}

void FreeSet::sort_program_regions() {
  usable_ = program_;
  usable_.remove_all(trash_);
  empty_ = heap_.free();
  empty_.add_all(heap_.uncommitted());
  empty_.keep_only(program_);
}

void FreeSet::add_to_program(int index) {
  program_.set(index, true);
  usable_.set(index, heap_[index].state != RegionState::trash);
  empty_.set(index, heap_[index].empty());
  available_ += room_of(index);
}

inline void FreeSet::remove_from_program(int index) {
  program_.set(index, false);
  usable_.set(index, false);
  empty_.set(index, false);
  available_ -= room_of(index);
  if (index == buffer_region_) buffer_region_ = no_region;
}

int FreeSet::open(int index) {
  if (index != no_region && heap_[index].empty()) {
    heap_.open(index, Generation::young);
    empty_.set(index, false);
  }
  return index;
}

// The search starts at the end that has more partly used regions.
void FreeSet::choose_direction() {
  if (!settings_.traits.partitioned_free_set || searches_until_turn_-- > 0) return;
  searches_until_turn_ = searches_between_turns;
  upward_ = empty_.size() > 0 && empty_.lowest() - usable_.lowest() > usable_.highest() - empty_.highest();
}

int FreeSet::region_for_buffers() {
  if (buffer_region_ == no_region) {
    choose_direction();
    buffer_region_ = open(first_of(usable_));
  }
  return buffer_region_;
}

int FreeSet::region_for_object(Bytes size) {
  if (buffer_region_ != no_region && heap_.room_in(buffer_region_) >= size) return buffer_region_;
  choose_direction();
  int misses = 0;
  for (int index = first_of(usable_); index != no_region;
       index = upward_ ? usable_.above(index) : usable_.below(index)) {
    if (heap_.room_in(index) >= size) return open(index);
    if (settings_.traits.partitioned_free_set) {
      if (++misses >= misses_before_empty_region && empty_.size() > 0) return open(first_of(empty_));
    } else if (index != buffer_region_) {
      allocated_ += heap_.room_in(index);
      remove_from_program(index);
    }
  }
  return no_region;
}

int FreeSet::region_for_copies() {
  if (reserve_.size() == 0 && settings_.reserve_overflows && empty_.size() > 0) {
    const int index = empty_.highest();
    remove_from_program(index);
    reserve_.set(index, true);
    reserved_ += heap_.region_size();
  }
  return open(reserve_.highest());
}

int FreeSet::region_for_old_copies() {
  if (old_ends_.size() == 0 && old_spare_.size() > 0) {
    const int index = old_spare_.highest();
    old_spare_.set(index, false);
    old_ends_.set(index, true);
    heap_.open(index, Generation::old);
  }
  return old_ends_.highest();
}

int FreeSet::hand_back_old(int regions) {
  const int count = std::min(regions, old_spare_.size());
  for (int left = count; left > 0; --left) {
    const int index = old_spare_.lowest();
    old_spare_.set(index, false);
    old_room_ -= heap_.region_size();
    add_to_program(index);
  }
  return count;
}

void FreeSet::taken(int index, Bytes bytes) {
  if (old_ends_.contains(index)) {
    old_room_ -= bytes;
    old_ends_.set(index, heap_.room_in(index).positive());
    return;
  }
  if (reserve_.contains(index)) {
    reserved_ -= bytes;
    reserve_.set(index, heap_.room_in(index).positive());
    return;
  }
  available_ -= bytes;
  allocated_ += bytes;
  if (heap_.room_in(index) < smallest_useful_room) remove_from_program(index);
}

int FreeSet::take_run(Bytes size) {
  const std::int64_t length = ceil_div(size, heap_.region_size());
  if (length > empty_.size()) return no_region;
  const int first = empty_.lowest_run(length);
  if (first == no_region) return no_region;
  for (int index = first; index < first + length; ++index) remove_from_program(index);
  allocated_ += heap_.region_size() * length;
  return first;
}

Bytes FreeSet::copy_room() const {
  return reserved_ + heap_.region_size() * (settings_.reserve_overflows ? empty_.size() : 0);
}

void FreeSet::move_to_program(int index) {
  reserve_.set(index, false);
  reserved_ -= room_of(index);
  if (room_of(index) >= smallest_useful_room) add_to_program(index);
}

Bytes FreeSet::hand_back(int regions) {
  const Bytes before = available_;
  for (const bool empty_only : {true, false}) {
    for (int index = reserve_.lowest(); index != no_region && regions > 0; index = reserve_.above(index)) {
      if (empty_only && !heap_[index].empty()) continue;
      move_to_program(index);
      --regions;
    }
  }
  return available_ - before;
}

void FreeSet::trash(int index) {
  heap_.transition(index, RegionState::trash);
  heap_[index].slices.clear();
  trash_.set(index, true);
}

void FreeSet::recycle_trash(Duration now) {
  trash_.for_each([&](int index) {
    heap_.reclaim(index);
    empty_since_[index] = now;
  });
  trash_.clear();
  sort_program_regions();
}

FreeShape FreeSet::shape() const {
  FreeShape shape{.regions = program_.size()};
  const Bytes size = heap_.region_size();
  double squares = 0;
  Bytes empty;
  Bytes run;
  for (int index = program_.lowest(); index != no_region; index = program_.above(index)) {
    const Bytes room = room_of(index);
    const bool continues_run = index > 0 && program_.contains(index - 1);
    run = room < size ? Bytes() : (continues_run ? run : Bytes()) + size;
    empty += room < size ? Bytes() : size;
    shape.longest_empty_run = std::max(shape.longest_empty_run, run);
    shape.largest_hole = std::max(shape.largest_hole, room);
    shape.used += size - room;
    squares += (size - room).real() * (size - room).real();
  }
  if (shape.used.positive()) shape.internal_fragmentation = 1 - squares / (size.real() * shape.used.real());
  if (empty.positive()) shape.external_fragmentation = 1 - shape.longest_empty_run / empty;
  for (int index = reserve_.lowest(); index != no_region; index = reserve_.above(index)) {
    shape.largest_reserve_hole = std::max(shape.largest_reserve_hole, room_of(index));
    shape.reserve_used += size - room_of(index);
  }
  return shape;
}

}  // namespace heapcast::shenandoah
