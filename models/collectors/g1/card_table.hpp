#pragma once

#include <algorithm>
#include <cmath>

#include "models/collectors/g1/pause_model.hpp"
#include "models/collectors/parts/card_count.hpp"
#include "models/jvm/dirty_cards.hpp"

namespace heapcast::g1 {

/// The true count of dirty old cards. Concurrent refinement takes what a pause would not have time for from
/// the queue of pending cards, and moves those that refer to young objects into the remembered sets.
class CardTable {
 public:
  explicit CardTable(double most_pending) : CardTable(most_pending, most_pending) {}
  /// With a limit that begins at `first_limit`, and rises with each pause that finds it reached.
  CardTable(double most_pending, double first_limit) : most_pending_(most_pending), limit_(first_limit) {}

  void dirty(double stores) { count_.dirty(stores); }
  void dirty_array(Bytes size) { count_.dirty_range(size); }

  void clear() {
    constexpr double limit_growth = 1.1;  // HotSpot's
    if (count_.unbounded() > limit_) limit_ = std::min(limit_ * limit_growth, most_pending_);
    count_ = {};
  }

  Cards cards(Bytes non_young) const {
    const double to_young = count_.to_young(non_young);
    const double dirty = to_young + count_.in_ranges();
    if (dirty <= limit_) return {.pending = dirty};
    return {.pending = limit_, .remembered = to_young * (1 - limit_ / dirty)};
  }

 private:
  double most_pending_;
  double limit_;
  CardCount count_;
};

}  // namespace heapcast::g1
