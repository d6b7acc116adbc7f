#include "models/collectors/g1/evacuation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace heapcast::g1 {
namespace {

// Earlier survivors are mostly reached before eden's, so this much less of them overflows. Measured in the
// age tables of recorded runs, where it ranges from 0 to 0.85.
constexpr double overflow_of_earlier_survivors = 0.2;

}  // namespace

Evacuation::Evacuation(State& g1, std::span<const int> regions, int young, const SurvivorPlan& plan)
    : g1_(g1),
      fates_(g1.sim.fates()),
      regions_(regions),
      young_(young),
      plan_(plan),
      live_(regions.size()),
      left_(regions.size()) {}

LiveData Evacuation::trace() {
  const double held_share = g1_.survivors_overflowed ? g1_.costs.held_after_overflow : 0;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    std::vector<Slice>& slices = g1_.heap[regions_[i]].slices;
    if (i < young_) fates_.set_held_dead_apart(slices);
    if (i < young_ && held_share > 0) fates_.hold_dead_survivors(slices, held_share);
    auto kept = slices.begin();
    for (Slice& slice : slices) {
      const Bytes live =
          fates_.held_by_dead_objects(slice.fate) && i < young_ ? slice.bytes : fates_.reachable(slice);
      if (!live.positive()) continue;
      fates_.settle(slice, live);
      total_.add(slice, live);
      if (i < young_ && slice.age > 0) from_survivors_.add(slice, live);
      live_[i] += live;
      if (i < young_ && slice.age < plan_.tenuring.threshold) aging_ += live;
      *kept++ = slice;
    }
    slices.erase(kept, slices.end());
    g1_.heap[regions_[i]].live = live_[i];
    if (i >= young_) from_old_ += live_[i];
  }
  return total_;
}

Bytes Evacuation::young_with(FateId fate) const {
  Bytes total;
  for (const int region : regions_.first(young_)) {
    for (const Slice& slice : g1_.heap[region].slices) total += slice.fate == fate ? slice.bytes : Bytes();
  }
  return total;
}

PlabUsage Evacuation::usage_for(Bytes bytes, const PlabSizer& sizer, const Shift& shift) const {
  const Bytes object_size = total_.bytes / std::max(1.0, total_.objects);
  return sizer.copy(bytes * shift.share, object_size, static_cast<int>(shifts_->size()));
}

PlabUsage Evacuation::usage_of_all(Bytes bytes, const PlabSizer& sizer) const {
  PlabUsage total;
  for (const Shift& shift : *shifts_) total += usage_for(bytes, sizer, shift);
  total.used = bytes;  // which the workers' rounded shares may miss
  return total;
}

Evacuation::Space Evacuation::find_space(const Plabs& plabs) const {
  const Bytes size = g1_.regions.size();
  const int open = g1_.regions.open_for_promotion;
  const Bytes open_room = open == no_region ? Bytes() : g1_.heap.room_in(open);
  const std::int64_t available = g1_.regions.available();

  // Where space runs out, the last buffers are full too, so their waste does not count.
  const Bytes survivor = std::min(aging_, size * plan_.regions);
  const std::int64_t survivor_regions = std::min<std::int64_t>(
      plan_.regions, ceil_div(usage_of_all(survivor, plabs.survivor).handed_out(), size));
  const Bytes old = total_.bytes - survivor;
  if (old <= size * (available - survivor_regions) + open_room) return {survivor, old};

  const std::int64_t fair_share =
      std::llround(std::ceil(static_cast<double>(available) * (survivor / total_.bytes)));
  const std::int64_t granted = std::min(ceil_div(survivor, size), fair_share);
  const Bytes in_survivors = std::min(survivor, size * granted);
  return {in_survivors, std::min(total_.bytes - in_survivors, size * (available - granted) + open_room)};
}

void Evacuation::choose_failures(Bytes uncopied) {
  const double copied_share = 1 - uncopied / total_.bytes;
  std::vector<bool> fails(regions_.size());
  Bytes in_failed;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (!live_[i].positive()) continue;
    // A region fails if any of the visits to it comes after the space has run out.
    const double visits = std::max(1.0, live_[i] / g1_.costs.live_data_per_visit);
    fails[i] = g1_.random.uniform() >= std::pow(copied_share, visits);
    if (fails[i]) in_failed += live_[i];
  }
  for (std::size_t i = regions_.size(); in_failed < uncopied && i-- > 0;) {
    if (!fails[i]) in_failed += live_[i];
    fails[i] = true;
  }
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (fails[i]) left_[i] = std::min(live_[i], live_[i] * (uncopied / in_failed) + Bytes(1));
  }
}

void Evacuation::promote(Slice slice, SlicePile& to_old) {
  promoted_ += slice.bytes;
  g1_.sim.costs_of(slice.site).promoted += slice.bytes;
  fates_.note_tenured(slice.fate);
  slice.age = 0;
  to_old.add(slice);
}

void Evacuation::pile_up(SlicePile& aging, SlicePile& to_old) {
  std::vector<Slice> moving;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (!live_[i].positive()) continue;
    std::vector<Slice>& slices = g1_.heap[regions_[i]].slices;
    if (left_[i].positive()) {
      SlicePile all(fates_);
      for (const Slice& slice : slices) all.add(slice);
      slices.clear();
      all.deal(left_[i], slices);
      for (Slice& slice : slices) {
        fates_.note_tenured(slice.fate);
        slice.age = 0;
      }
      moving.assign(all.slices().begin(), all.slices().end());
    }
    for (Slice& slice : left_[i].positive() ? moving : slices) {
      g1_.sim.costs_of(slice.site).copied += slice.bytes;
      if (i >= young_) {
        to_old.add(slice);
      } else if (slice.age >= plan_.tenuring.threshold) {
        promote(slice, to_old);
      } else {
        slice.age = std::min(slice.age + 1, oldest_age);
        aging.add(slice);
      }
    }
    if (!left_[i].positive()) slices.clear();
  }
}

SlicePile Evacuation::first_reached(SlicePile& aging, Bytes bytes) const {
  const std::optional<Referents> referents = g1_.sim.workload().referents();
  SlicePile early(fates_);
  SlicePile late(fates_);
  for (const Slice& slice : aging.slices()) (slice.age > 1 ? early : late).add(slice);
  // An array's referents are reached strictly in the order of their birth.
  const double early_overflow = referents ? 0 : overflow_share_ * overflow_of_earlier_survivors;
  const Bytes of_early = std::clamp(early.bytes() * (1 - early_overflow), bytes - late.bytes(), bytes);
  std::vector<Slice> reached;
  early.deal(of_early, reached);
  late.deal(bytes - of_early, reached);
  for (const Slice& slice : early.slices()) late.add(slice);
  aging = std::move(late);
  SlicePile first(fates_);
  for (const Slice& slice : reached) first.add(slice);
  return first;
}

AgeTable Evacuation::fill_survivors(SlicePile& aging, Bytes bytes, Bytes footprint) {
  AgeTable ages{};
  while (footprint.positive()) {
    const int index = g1_.regions.take_survivor();
    Region& region = g1_.heap[index];
    const Bytes taken = std::min(footprint, g1_.regions.size());
    const Bytes objects =
        std::clamp(bytes * (taken / footprint), bytes - (footprint - taken), std::min(bytes, taken));
    aging.deal(objects, region.slices);
    g1_.heap.fill(index, Lab::gclab, taken);
    bytes -= objects;
    footprint -= taken;
    double age_sum = 0;
    for (const Slice& slice : region.slices) {
      ages[slice.age] += slice.bytes;
      age_sum += slice.age * slice.bytes.real();
    }
    region.age = static_cast<std::uint8_t>(objects.positive() ? std::lround(age_sum / objects.real()) : 1);
  }
  return ages;
}

void Evacuation::fill_old(SlicePile& pile, Bytes footprint, Bytes unused) {
  int& open = g1_.regions.open_for_promotion;
  while (footprint.positive() && (open != no_region || g1_.regions.available() > 0)) {
    if (open == no_region) open = g1_.regions.take_old();
    const Bytes taken = std::min(footprint, g1_.heap.room_in(open));
    const Bytes bytes = pile.bytes();
    const Bytes fair = bytes * (taken / std::max(footprint - unused, taken));
    pile.deal(std::clamp(fair, bytes - (footprint - taken), std::min(bytes, taken)), g1_.heap[open].slices);
    g1_.heap.fill(open, Lab::plab, taken);
    footprint -= taken;
    if (!g1_.heap.room_in(open).positive()) open = no_region;
  }
}

void Evacuation::copy(const std::vector<Shift>& shifts, const Plabs& plabs, ScanStateSet& states) {
  shifts_ = &shifts;
  const Bytes size = g1_.regions.size();
  const Space space = find_space(plabs);
  const Bytes uncopied = total_.bytes - space.survivor - space.old;
  if (uncopied.positive()) choose_failures(uncopied);
  SlicePile aging(fates_);
  SlicePile to_old(fates_);
  pile_up(aging, to_old);

  const int open = g1_.regions.open_for_promotion;
  const Bytes open_room = open == no_region ? Bytes() : g1_.heap.room_in(open);
  const auto room_for_old = [&] { return size * g1_.regions.available() + open_room; };
  // Survivors may take no region that the old data needs.
  const Bytes moving = to_old.bytes() + aging.bytes();
  Bytes staying = std::min(aging.bytes(), space.survivor);
  if (align_up(staying, size) + moving - staying > room_for_old()) staying = size * floor_div(staying, size);
  const Bytes leaving = moving - staying;
  const Bytes spare = size * std::min<std::int64_t>(plan_.regions, floor_div(room_for_old() - leaving, size));
  const Bytes footprint =
      std::min(usage_of_all(staying, plabs.survivor).handed_out(), std::max(spare, align_up(staying, size)));
  if (aging.bytes().positive()) overflow_share_ = 1 - staying / aging.bytes();
  SlicePile first =
      staying < aging.bytes() ? first_reached(aging, staying) : std::exchange(aging, SlicePile(fates_));
  const AgeTable ages = fill_survivors(first, staying, footprint);

  for (const Slice& slice : aging.slices()) promote(slice, to_old);
  const PlabUsage in_old = usage_of_all(leaving, plabs.old);
  fill_old(to_old, std::min(in_old.handed_out(), room_for_old()), in_old.unused);
  tell_workers(ages, {staying, leaving}, plabs, states);
}

void Evacuation::tell_workers(const AgeTable& ages, Space copied, const Plabs& plabs,
                              ScanStateSet& states) const {
  // Each worker gets its share of every region. The shares are cumulative, so that the parts add up exactly.
  const auto last =
      std::find_if(shifts_->rbegin(), shifts_->rend(), [](const Shift& s) { return s.share > 0; });
  const int last_worker = std::max(0, static_cast<int>(shifts_->rend() - last) - 1);
  double from = 0;
  for (int worker = 0; worker <= last_worker; ++worker) {
    const Shift& shift = (*shifts_)[worker];
    if (shift.share <= 0 && worker < last_worker) continue;
    const double to = worker == last_worker ? 1 : std::min(1.0, from + shift.share);
    const auto part_of = [&](Bytes bytes) { return bytes * to - bytes * from; };
    ScanState& state = states.state_for(worker);
    for (std::size_t i = 0; i < regions_.size(); ++i) {
      if (live_[i].positive()) state.surviving[i < young_ ? i + 1 : 0] += part_of(live_[i] - left_[i]);
    }
    for (std::size_t age = 0; age < ages.size(); ++age) state.ages[age] += part_of(ages[age]);
    state.survivor_plabs += usage_for(copied.survivor, plabs.survivor, shift);
    state.old_plabs += usage_for(copied.old, plabs.old, shift);
    from = to;
  }
}

}  // namespace heapcast::g1
