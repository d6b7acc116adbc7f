#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/decay.hpp"
#include "sim/core/random.hpp"
#include "sim/heap/slice.hpp"

namespace heapcast {

/// The share of objects that is still reachable at an age, measured on the fate's own clock.
struct Curve {
  enum class Kind : std::uint8_t { immortal, exponential, fixed, lognormal };
  Kind kind = Kind::immortal;
  double mean = 0;
  double sigma = 0;  ///< of a lognormal's logarithm

  /// Averaged over a cohort born evenly in `born`.
  double share_alive(BirthRange born, double now) const;
  /// Whether the chance to die is the same at every age.
  bool is_memoryless() const { return kind == Kind::immortal || kind == Kind::exponential; }

 private:
  double share_by_age(BirthRange born, double now) const;
};

/// The world's knowledge of when objects die. A fate is a curve, whose clock the workload sets (bytes
/// allocated, seconds, or anything else that never runs backwards), or a handle that the workload releases.
class Fates {
 public:
  FateId add(Curve curve);
  void set_clock(FateId fate, double now) { entries_[fate.index].now = now; }

  /// Everything under one handle is one object graph, reachable until `release`.
  FateId acquire_handle();
  void release(FateId handle);
  bool is_handle(FateId fate) const { return entries_[fate.index].is_handle; }

  /// Whether all slices of this fate with one age and site can merge.
  bool is_memoryless(FateId fate) const { return entries_[fate.index].curve.is_memoryless(); }

  /// In whole objects, where they are few. It never rises as the clock advances.
  Bytes reachable(const Slice& slice) const;
  /// The mean of `reachable` over all dithers, `ahead` of the fate's clock.
  double expected_reachable(const Slice& slice, double ahead = 0) const;
  /// Shrinks a slice to `kept` bytes, all of which count as alive now.
  void settle(Slice& slice, Bytes kept) const;
  /// Adds one settled slice to another, unless that would blur their deaths or mix what must stay apart.
  bool try_merge(Slice& into, const Slice& from) const;

  /// Part of this fate's objects is now old. When a handle with such a part is released, its dead old
  /// objects go on holding its young ones, because a young collection takes old objects for live.
  void note_tenured(FateId fate);
  bool held_by_dead_objects(FateId fate) const;
  /// Marking has shown the collector which old objects are dead.
  void forget_dead_holders();

  /// What refers to this fate's objects is old from birth, so young collections copy the dead ones too.
  void give_old_holders(FateId fate);
  /// Old objects refer to this fate's large arrays, dead or alive, so only marking shows which are dead.
  void give_old_referrers(FateId fate) { entries_[fate.index].has_old_referrers = true; }
  bool has_old_referrers(FateId fate) const { return entries_[fate.index].has_old_referrers; }
  /// Moves the dead of fates with old holders into slices of their own, which `held_by_dead_objects` knows.
  void set_held_dead_apart(std::vector<Slice>& slices) const {
    if (any_old_holders_) set_apart_with_old_holders(slices);
  }
  /// Likewise for this share of the dead in slices that have survived before. The other dead are dropped.
  void hold_dead_survivors(std::vector<Slice>& slices, double share);

 private:
  struct Entry {
    Curve curve;
    double now = 0;
    std::uint32_t serial = 0;
    bool is_handle = false;
    bool released = false;
    bool tenured = false;
    bool has_old_holders = false;
    bool has_old_referrers = false;
    double per_lifetime = 0;  ///< 1 / mean, of an exponential curve
  };

  double share_left(const Slice& slice, double ahead) const;
  static Bytes in_whole_objects(const Slice& slice, double share);
  void recycle(std::uint32_t index);
  void add_fate_of_held_dead();
  void set_apart_with_old_holders(std::vector<Slice>& slices) const;
  void set_apart(std::vector<Slice>& slices, std::size_t index, double share_of_dead) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> spare_handles_;
  std::vector<std::uint32_t> dead_holders_;
  std::optional<FateId> held_dead_;
  bool any_old_holders_ = false;
};

// These run for every slice of every region that is collected, so they are inline.

inline double exponential_share(BirthRange born, double now, double per_lifetime) {
  const double of_youngest = decay(std::max(0.0, now - born.to) * per_lifetime);
  return of_youngest > 0 ? of_youngest * mean_decay((born.to - born.from) * per_lifetime) : 0;
}

inline double Curve::share_alive(BirthRange born, double now) const {
  if (kind == Kind::immortal) return 1;
  return kind == Kind::exponential ? exponential_share(born, now, 1 / mean) : share_by_age(born, now);
}

[[gnu::always_inline]] inline double Fates::share_left(const Slice& slice, double ahead) const {
  const Entry& entry = entries_[slice.fate.index];
  const double now = entry.now + ahead;
  // Only handles are ever released, and only a lognormal curve leaves a share at the copy.
  if (entry.per_lifetime > 0) return exponential_share(slice.born, now, entry.per_lifetime);
  if (entry.serial != slice.fate.serial || entry.released) return 0;
  if (entry.curve.kind == Curve::Kind::immortal) return 1;
  const double share = entry.curve.share_alive(slice.born, now);
  return share >= slice.share_at_copy ? 1 : share / slice.share_at_copy;
}

inline Bytes Fates::in_whole_objects(const Slice& slice, double share) {
  const auto whole = [](double n) { return static_cast<double>(static_cast<std::int64_t>(n)); };
  const double objects = std::max(1.0, whole(slice.objects_in(slice.bytes) + 0.5));
  const double alive = whole(objects * share + slice.dither);
  return alive > 0 ? slice.bytes * (alive / objects) : Bytes();
}

[[gnu::always_inline]] inline Bytes Fates::reachable(const Slice& slice) const {
  // Rounding is slow, and among so many objects it changes nothing that a collector decides.
  constexpr double many_objects = 64;
  const double share = share_left(slice, 0);
  if (share <= 0) return {};
  if (share >= 1) return slice.bytes;
  const double expected = slice.bytes.real() * share;
  const double many = many_objects * slice.object_size;
  if (expected >= many) return Bytes(static_cast<std::int64_t>(expected));
  return std::min(in_whole_objects(slice, share), Bytes(static_cast<std::int64_t>(many)));
}

inline void Fates::settle(Slice& slice, Bytes kept) const {
  const Entry& entry = entries_[slice.fate.index];
  slice.bytes = kept;
  slice.share_at_copy = 1;
  // Having survived says that the old dither was high, so it cannot decide the next death too.
  slice.dither = dither_from(mix(std::bit_cast<std::uint32_t>(slice.dither), kept.count()));
  if (entry.curve.kind == Curve::Kind::exponential) {
    slice.born = {entry.now, entry.now};  // the curve has no memory
  } else if (entry.curve.kind == Curve::Kind::fixed) {
    slice.born.from = std::clamp(entry.now - entry.curve.mean, slice.born.from, slice.born.to);
  } else if (entry.curve.kind == Curve::Kind::lognormal) {
    slice.share_at_copy = entry.curve.share_alive(slice.born, entry.now);
  }
}

inline bool Fates::held_by_dead_objects(FateId fate) const {
  const Entry& entry = entries_[fate.index];
  return entry.released && entry.serial == fate.serial;
}

}  // namespace heapcast
