#include "models/collectors/g1/evacuation.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast::g1 {
namespace {

/// Survivors and old data draw on the same free regions, whole ones at a time.
class RegionRoom final : public CopyRoom {
 public:
  RegionRoom(State& g1, int survivor_regions)
      : heap_(g1.heap), regions_(g1.regions), size_(g1.regions.size()), survivor_regions_(survivor_regions) {}

  Bytes survivor_capacity() const override { return size_ * survivor_regions_; }

  CopyAmounts grant(CopyAmounts wanted, Bytes survivor_footprint) const override {
    // Where space runs out, the last buffers are full too, so their waste does not count.
    const std::int64_t needed = std::min(survivor_regions_, ceil_div(survivor_footprint, size_));
    if (wanted.old <= old_room() - size_ * needed) return wanted;

    const std::int64_t fair_share =
        std::llround(std::ceil(regions_.available() * (wanted.survivor / wanted.total())));
    const std::int64_t granted = std::min(ceil_div(wanted.survivor, size_), fair_share);
    const Bytes in_survivors = std::min(wanted.survivor, size_ * granted);
    return {in_survivors, std::min(wanted.total() - in_survivors, old_room() - size_ * granted)};
  }

  bool is_shared() const override { return true; }

  // Survivors may take no region that the old data needs.
  Bytes may_stay(CopyAmounts moving) const override {
    const bool fits = align_up(moving.survivor, size_) + moving.old <= old_room();
    return fits ? moving.survivor : size_ * floor_div(moving.survivor, size_);
  }

  Bytes survivor_room(CopyAmounts placed) const override {
    const Bytes spare = size_ * std::min(survivor_regions_, floor_div(old_room() - placed.old, size_));
    return std::max(spare, align_up(placed.survivor, size_));
  }

  int open_survivor_region() override { return regions_.take_survivor(); }
  void note_survivors(Bytes /*filled*/) override {}

  Bytes old_room() const override {
    const int open = regions_.open_for_promotion;
    return size_ * regions_.available() + (open == no_region ? Bytes() : heap_.room_in(open));
  }

  int old_region(Bytes /*remaining*/) override {
    int& open = regions_.open_for_promotion;
    if (open == no_region) open = regions_.take_old();
    return open;
  }

  void note_old(Bytes /*filled*/) override {
    int& open = regions_.open_for_promotion;
    if (!heap_.room_in(open).positive()) open = no_region;
  }

 private:
  const Heap& heap_;
  Regions& regions_;
  Bytes size_;
  std::int64_t survivor_regions_;
};

}  // namespace

Evacuation::Evacuation(State& g1, std::span<const int> regions, int young, const SurvivorPlan& plan)
    : g1_(g1), survivor_regions_(plan.regions), copy_(g1.sim, {regions, young}, plan.tenuring.threshold) {}

LiveData Evacuation::trace() {
  return copy_.trace(g1_.survivors_overflowed ? g1_.costs.held_after_overflow : 0);
}

void Evacuation::copy(const std::vector<Shift>& shifts, const Plabs& plabs, ScanStateSet& states) {
  RegionRoom room(g1_, survivor_regions_);
  copy_.copy(room, {shifts, &plabs.survivor, &plabs.old},
             {.random = g1_.random, .live_data_per_visit = g1_.costs.live_data_per_visit, .turns_old = true},
             states);
}

}  // namespace heapcast::g1
