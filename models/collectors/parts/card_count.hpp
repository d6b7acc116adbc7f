#pragma once

#include <algorithm>
#include <cmath>

#include "models/jvm/dirty_cards.hpp"

namespace heapcast {

/// The true count of the old cards that were dirtied since a collection last scanned them. A collector that
/// swaps two card tables exchanges this value for an empty one.
class CardCount {
 public:
  void dirty(double stores) { stores_ += stores; }
  /// For an array of references that was filled, or a region that was promoted in place.
  void dirty_range(Bytes size) { range_cards_ += cards_of_array(size); }

  /// The whole cards that stores of young references hit, in `old` bytes of old objects.
  double to_young(Bytes old) const { return std::floor(std::min(cards_hit_by(stores_), old / card_size)); }
  /// The whole cards of the ranges, whatever they refer to.
  double in_ranges() const { return std::floor(range_cards_); }
  /// Both kinds, unrounded, as if the old generation had no end.
  double unbounded() const { return cards_hit_by(stores_) + range_cards_; }

 private:
  double stores_ = 0;
  double range_cards_ = 0;
};

}  // namespace heapcast
