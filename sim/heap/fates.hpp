#pragma once

#include <cstdint>
#include <optional>
#include <vector>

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

  /// In whole objects. It never rises as the clock advances.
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
  void set_held_dead_apart(std::vector<Slice>& slices) const;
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
  };

  double share_left(const Slice& slice, double ahead) const;
  void recycle(std::uint32_t index);
  void add_fate_of_held_dead();
  void set_apart(std::vector<Slice>& slices, std::size_t index, double share_of_dead) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> spare_handles_;
  std::vector<std::uint32_t> dead_holders_;
  std::optional<FateId> held_dead_;
};

}  // namespace heapcast
