#include "models/collectors/parts/aging_copy.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "models/collectors/parts/survivor_dealer.hpp"
#include "sim/heap/prefetch.hpp"

namespace heapcast {
namespace {

// Earlier survivors are mostly reached before eden's, so this much less of them overflows. Measured in the
// age tables of recorded G1 runs, where it ranges from 0 to 0.85.
constexpr double overflow_of_earlier_survivors = 0.2;

}  // namespace

AgingCopy::AgingCopy(Simulation& simulation, CopySources sources, int tenuring_threshold)
    : simulation_(simulation),
      heap_(simulation.heap()),
      fates_(simulation.fates()),
      regions_(sources.regions),
      young_(sources.young),
      threshold_(tenuring_threshold),
      live_(regions_.size()),
      left_(regions_.size()) {}

LiveData AgingCopy::trace(double held_share) {
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    std::vector<Slice>& slices = heap_[regions_[i]].slices;
    prefetch_slices_ahead(heap_, regions_, i);
    if (i < young_) fates_.set_held_dead_apart(slices);
    if (i < young_ && held_share > 0) fates_.hold_dead_survivors(slices, held_share);
    SlicePile& pile = pile_for(i);
    Bytes in_region;
    for (const Slice& slice : slices) {
      const Bytes live = kept_of(i, slice);
      if (!live.positive()) continue;
      pile.add_survivors(slice, live);
      in_region += live;
    }
    heap_[regions_[i]].live = live_[i] = in_region;
  }
  for (const Slice& slice : young_pile_.slices()) {
    total_.add(slice, slice.bytes);
    if (slice.age > 0) from_survivors_.add(slice, slice.bytes);
    if (slice.age < threshold_) aging_ += slice.bytes;
  }
  for (const Slice& slice : old_pile_.slices()) total_.add(slice, slice.bytes);
  from_old_ = old_pile_.bytes();
  return total_;
}

Bytes AgingCopy::young_with(FateId fate) const {
  Bytes total;
  for (const Slice& slice : young_pile_.slices()) total += slice.fate == fate ? slice.bytes : Bytes();
  return total;
}

void AgingCopy::settle_in_place() {
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    std::vector<Slice>& slices = heap_[regions_[i]].slices;
    for (Slice& slice : slices) fates_.settle(slice, kept_of(i, slice));
    std::erase_if(slices, [](const Slice& slice) { return !slice.bytes.positive(); });
  }
}

PlabUsage AgingCopy::usage_for(Bytes bytes, const PlabSizer* sizer, const Shift& shift) const {
  if (sizer == nullptr) return {.used = bytes * shift.share};
  const Bytes object_size = total_.bytes / std::max(1.0, total_.objects);
  return sizer->copy(bytes * shift.share, object_size, static_cast<int>(workers_.shifts.size()));
}

PlabUsage AgingCopy::usage_of_all(Bytes bytes, const PlabSizer* sizer) const {
  PlabUsage total;
  for (const Shift& shift : workers_.shifts) total += usage_for(bytes, sizer, shift);
  total.used = bytes;  // which the workers' rounded shares may miss
  return total;
}

CopyAmounts AgingCopy::ask_for(const CopyRoom& room) const {
  const Bytes survivor = std::min(aging_, room.survivor_capacity());
  return room.grant({survivor, total_.bytes - survivor},
                    usage_of_all(survivor, workers_.survivor_plabs).handed_out());
}

void AgingCopy::share_out_safe(Bytes survivors) {
  safe_.assign(regions_.size(), Bytes());
  Bytes unvisited = aging_;
  for (std::size_t i = 0; i < young_ && survivors.positive(); ++i) {
    Bytes aging;
    for (const Slice& slice : heap_[regions_[i]].slices)
      aging += stays_young(i, slice) ? slice.bytes : Bytes();
    const Bytes fair = aging * (survivors / unvisited);
    unvisited -= aging;
    safe_[i] = std::clamp(fair, survivors - unvisited, std::min(survivors, aging));
    survivors -= safe_[i];
  }
}

void AgingCopy::choose_failures(Bytes uncopied, const CopyFailure& failure) {
  const auto at_risk = [this](std::size_t i) { return live_[i] - safe_[i]; };
  const double copied_share =
      1 - uncopied / std::accumulate(safe_.begin(), safe_.end(), total_.bytes, std::minus());
  std::vector<bool> fails(regions_.size());
  Bytes in_failed;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (!at_risk(i).positive()) continue;
    // A region fails if any of the visits to it comes after the space has run out.
    const double visits = std::max(1.0, at_risk(i) / failure.live_data_per_visit);
    fails[i] = failure.random.uniform() >= std::pow(copied_share, visits);
    if (fails[i]) in_failed += at_risk(i);
  }
  for (std::size_t i = regions_.size(); in_failed < uncopied && i-- > 0;) {
    if (!fails[i]) in_failed += at_risk(i);
    fails[i] = true;
  }
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (fails[i]) left_[i] = std::min(at_risk(i), at_risk(i) * (uncopied / in_failed) + Bytes(1));
  }
}

void AgingCopy::promote(Slice slice, SlicePile& to_old) {
  promoted_ += slice.bytes;
  simulation_.costs_of(slice.site).promoted += slice.bytes;
  fates_.note_tenured(slice.fate);
  slice.age = 0;
  to_old.add(slice);
}

std::vector<Slice> AgingCopy::take_safe(std::size_t position) {
  std::vector<Slice> safe;
  if (!safe_[position].positive()) return safe;
  std::vector<Slice>& slices = heap_[regions_[position]].slices;
  SlicePile aging(fates_);
  for (const Slice& slice : slices) {
    if (stays_young(position, slice)) aging.add(slice);
  }
  std::erase_if(slices, [&](const Slice& slice) { return stays_young(position, slice); });
  aging.deal(safe_[position], safe);
  slices.insert(slices.end(), aging.slices().begin(), aging.slices().end());
  return safe;
}

std::vector<Slice> AgingCopy::take_copied(std::size_t position, bool failures_turn_old) {
  std::vector<Slice> copied = take_safe(position);
  std::vector<Slice>& slices = heap_[regions_[position]].slices;
  SlicePile at_risk(fates_);
  for (const Slice& slice : slices) at_risk.add(slice);
  slices.clear();
  at_risk.deal(left_[position], slices);
  if (failures_turn_old) {
    for (Slice& slice : slices) {
      fates_.note_tenured(slice.fate);
      slice.age = 0;
    }
  }
  copied.insert(copied.end(), at_risk.slices().begin(), at_risk.slices().end());
  return copied;
}

void AgingCopy::leave_behind(Bytes uncopied, Bytes safe, const CopyFailure& failure) {
  settle_in_place();
  share_out_safe(safe);
  choose_failures(uncopied, failure);
  young_pile_ = old_pile_ = SlicePile(fates_);
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    const std::vector<Slice> copied =
        left_[i].positive() ? take_copied(i, failure.turns_old) : std::vector<Slice>();
    for (const Slice& slice : left_[i].positive() ? copied : heap_[regions_[i]].slices)
      pile_for(i).add(slice);
  }
}

void AgingCopy::sort_by_age(SlicePile& aging, SlicePile& to_old) {
  for (const Slice& slice : to_old.slices()) simulation_.costs_of(slice.site).copied += slice.bytes;
  for (Slice slice : young_pile_.slices()) {
    simulation_.costs_of(slice.site).copied += slice.bytes;
    if (slice.age >= threshold_) {
      promote(slice, to_old);
    } else {
      slice.age = std::min(slice.age + 1, oldest_age);
      aging.add(slice);
    }
  }
}

SlicePile AgingCopy::first_reached(SlicePile& aging, Bytes bytes) const {
  const std::optional<Referents> referents = simulation_.workload().referents();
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

AgeTable AgingCopy::fill_survivors(CopyRoom& room, SlicePile& aging, Bytes bytes, Bytes footprint) {
  AgeTable ages{};
  double age_sum = 0;
  for (const Slice& slice : aging.slices()) {
    ages[slice.age] += slice.bytes;
    age_sum += slice.age * slice.bytes.real();
  }
  const auto mean_age = static_cast<std::uint8_t>(bytes.positive() ? std::lround(age_sum / bytes.real()) : 1);
  SurvivorDealer dealer(aging, fates_);
  while (footprint.positive()) {
    const int index = room.open_survivor_region();
    const Bytes taken = std::min(footprint, heap_.region_size());
    const Bytes objects =
        std::clamp(bytes * (taken / footprint), bytes - (footprint - taken), std::min(bytes, taken));
    dealer.deal(objects, heap_[index].slices);
    heap_[index].age = mean_age;
    heap_.fill(index, Lab::gclab, taken);
    room.note_survivors(taken);
    bytes -= objects;
    footprint -= taken;
  }
  return ages;
}

void AgingCopy::fill_old(CopyRoom& room, SlicePile& pile, Bytes footprint, Bytes unused) {
  while (footprint.positive()) {
    const int open = room.old_region(footprint);
    const Bytes taken = std::min(footprint, heap_.room_in(open));
    const Bytes bytes = pile.bytes();
    const Bytes fair = bytes * (taken / std::max(footprint - unused, taken));
    pile.deal(std::clamp(fair, bytes - (footprint - taken), std::min(bytes, taken)), heap_[open].slices);
    heap_.fill(open, Lab::plab, taken);
    room.note_old(taken);
    footprint -= taken;
  }
}

void AgingCopy::copy(CopyRoom& room, const CopyWorkers& workers, const CopyFailure& failure,
                     ScanStateSet& states) {
  workers_ = workers;
  const CopyAmounts granted = ask_for(room);
  const Bytes uncopied = total_.bytes - granted.total();
  if (uncopied.positive()) leave_behind(uncopied, room.is_shared() ? Bytes() : granted.survivor, failure);
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (!left_[i].positive()) heap_[regions_[i]].slices.clear();
  }
  SlicePile aging(fates_);
  SlicePile& to_old = old_pile_;
  sort_by_age(aging, to_old);

  const Bytes moving = to_old.bytes() + aging.bytes();
  const Bytes fitting = std::min(aging.bytes(), granted.survivor);
  const Bytes staying = room.may_stay({fitting, moving - fitting});
  const CopyAmounts placed{staying, moving - staying};
  const Bytes footprint =
      std::min(usage_of_all(staying, workers.survivor_plabs).handed_out(), room.survivor_room(placed));
  if (aging.bytes().positive()) overflow_share_ = 1 - staying / aging.bytes();
  SlicePile first =
      staying < aging.bytes() ? first_reached(aging, staying) : std::exchange(aging, SlicePile(fates_));
  const AgeTable ages = fill_survivors(room, first, staying, footprint);

  for (const Slice& slice : aging.slices()) promote(slice, to_old);
  const PlabUsage in_old = usage_of_all(placed.old, workers.old_plabs);
  fill_old(room, to_old, std::min(in_old.handed_out(), room.old_room()), in_old.unused);
  tell_workers(ages, placed, states);
}

void AgingCopy::tell_workers(const AgeTable& ages, CopyAmounts copied, ScanStateSet& states) const {
  // Each worker gets its share of every region. The shares are cumulative, so that the parts add up exactly.
  const auto last = std::find_if(workers_.shifts.rbegin(), workers_.shifts.rend(),
                                 [](const Shift& s) { return s.share > 0; });
  const int last_worker = std::max(0, static_cast<int>(workers_.shifts.rend() - last) - 1);
  const bool watched = simulation_.audience().wants().workers;
  double from = 0;
  for (int worker = 0; worker <= last_worker; ++worker) {
    const Shift& shift = workers_.shifts[worker];
    if (shift.share <= 0 && worker < last_worker) continue;
    const double to = worker == last_worker ? 1 : std::min(1.0, from + shift.share);
    const auto part_of = [&](Bytes bytes) { return bytes * to - bytes * from; };
    // Only their sum is used, unless somebody watches the workers.
    const bool by_region = watched || worker == last_worker;
    ScanState& state = by_region ? states.state_for(worker) : states.totals_for(worker);
    if (by_region) {
      for (std::size_t i = 0; i < regions_.size(); ++i) {
        const Bytes moved = live_[i] - left_[i];
        state.surviving[i < young_ ? i + 1 : 0] += watched ? part_of(moved) : moved;
      }
      for (std::size_t age = 0; age < ages.size(); ++age)
        state.ages[age] += watched ? part_of(ages[age]) : ages[age];
    }
    state.survivor_plabs += usage_for(copied.survivor, workers_.survivor_plabs, shift);
    state.old_plabs += usage_for(copied.old, workers_.old_plabs, shift);
    from = to;
  }
}

}  // namespace heapcast
