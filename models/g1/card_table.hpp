#pragma once

#include <algorithm>
#include <cmath>

#include "models/g1/pause_model.hpp"
#include "models/jvm/dirty_cards.hpp"

namespace heapcast::g1 {

/// The true count of old cards that refer to young objects. Concurrent refinement moves what a pause
/// would not have time for from the queue of pending cards into the remembered sets.
class CardTable {
 public:
  explicit CardTable(double most_pending) : most_pending_(most_pending) {}

  void dirty(double stores) { stores_ += stores; }
  void clear() { stores_ = 0; }

  Cards cards(Bytes non_young) const {
    const double dirty = std::floor(std::min(cards_hit_by(stores_), non_young / card_size));
    return {.pending = std::min(dirty, most_pending_), .remembered = std::max(0.0, dirty - most_pending_)};
  }

 private:
  double most_pending_;
  double stores_ = 0;
};

}  // namespace heapcast::g1
