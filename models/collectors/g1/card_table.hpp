#pragma once

#include <algorithm>
#include <cmath>

#include "models/collectors/g1/pause_model.hpp"
#include "models/jvm/dirty_cards.hpp"

namespace heapcast::g1 {

/// The true count of dirty old cards. Concurrent refinement takes what a pause would not have time for from
/// the queue of pending cards, and moves those that refer to young objects into the remembered sets.
class CardTable {
 public:
  explicit CardTable(double most_pending) : CardTable(most_pending, most_pending) {}
  /// With a limit that begins at `first_limit`, and rises with each pause that finds it reached.
  CardTable(double most_pending, double first_limit) : most_pending_(most_pending), limit_(first_limit) {}

  void dirty(double stores) { stores_ += stores; }
  void dirty_array(Bytes size) { array_cards_ += cards_of_array(size); }

  void clear() {
    constexpr double limit_growth = 1.1;  // HotSpot's
    if (cards_hit_by(stores_) + array_cards_ > limit_)
      limit_ = std::min(limit_ * limit_growth, most_pending_);
    stores_ = array_cards_ = 0;
  }

  Cards cards(Bytes non_young) const {
    const double to_young = std::floor(std::min(cards_hit_by(stores_), non_young / card_size));
    const double dirty = to_young + std::floor(array_cards_);
    if (dirty <= limit_) return {.pending = dirty};
    return {.pending = limit_, .remembered = to_young * (1 - limit_ / dirty)};
  }

 private:
  double most_pending_;
  double limit_;
  double stores_ = 0;
  double array_cards_ = 0;
};

}  // namespace heapcast::g1
