#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast::html {

/// Keeps at most `limit` items of a stream in the order of time. Up to the limit it keeps all. Past it, time
/// is cut into equal intervals, and each keeps the highest-ranked item of each lane.
template <class Item>
class Thinner {
 public:
  struct Place {
    Duration time;
    int lane = 0;
    double rank = 0;  ///< of equals, the first is kept
  };
  struct Entry {
    Place place;
    Item item;
  };

  /// The limit must be at least twice the number of lanes.
  explicit Thinner(std::size_t limit) : limit_(limit) {}

  /// Calls `make` for the item only if it is kept.
  template <class Make>
  void offer(const Place& place, Make&& make) {
    if (!make_room(place)) return;
    entries_.push_back({place, make()});
    if (entries_.size() > limit_) thin_to(limit_ * 4 / 5);
  }

  /// For a curve: one lane keeps the highest value of each interval, and one the lowest. Both may keep
  /// the same item.
  void offer_extremes(Duration time, double value, const Item& item) {
    offer({time, 0, value}, [&] { return item; });
    offer({time, 1, -value}, [&] { return item; });
  }

  const std::vector<Entry>& entries() const { return entries_; }
  /// Zero while everything is kept.
  Duration interval() const { return interval_; }

 private:
  void thin_to(std::size_t size) {
    while (entries_.size() > size) {
      const Duration span = entries_.back().place.time - entries_.front().place.time;
      // Doubling joins whole intervals, so the best of the new one is among those kept.
      interval_ = interval_.positive() ? interval_ * 2 : span / limit_ + Duration(1);
      for (Entry& entry : std::exchange(entries_, {})) {
        if (make_room(entry.place)) entries_.push_back(std::move(entry));
      }
    }
  }

  /// Drops the item that `place` would beat. False if there is one that it does not beat.
  bool make_room(const Place& place) {
    if (!interval_.positive()) return true;
    const Duration from = interval_ * (place.time.count() / interval_.count());
    for (auto kept = entries_.end(); kept != entries_.begin();) {
      if ((--kept)->place.time < from) break;
      if (kept->place.lane != place.lane) continue;
      if (kept->place.rank >= place.rank) return false;
      entries_.erase(kept);
      break;
    }
    return true;
  }

  std::size_t limit_;
  Duration interval_;
  std::vector<Entry> entries_;
};

}  // namespace heapcast::html
