#pragma once

#include <algorithm>
#include <cmath>

#include "models/g1/pause_model.hpp"

namespace heapcast::g1 {

/// The true count of old cards that refer to young objects. Concurrent refinement moves what a pause
/// would not have time for from the queue of pending cards into the remembered sets.
class CardTable {
 public:
  explicit CardTable(double most_pending) : most_pending_(most_pending) {}

  void dirty(double stores) { stores_ += stores; }
  void clear() { stores_ = 0; }

  Cards cards(Bytes non_young) const {
    // Stores fall on cards at random, so many stores hit some cards twice.
    const double table = non_young / card_size;
    const double dirty = table > 0 ? std::floor(-table * std::expm1(-stores_ / table)) : 0;
    return {.pending = std::min(dirty, most_pending_), .remembered = std::max(0.0, dirty - most_pending_)};
  }

 private:
  double most_pending_;
  double stores_ = 0;
};

}  // namespace heapcast::g1
