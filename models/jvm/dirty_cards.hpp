#pragma once

#include <cmath>

#include "sim/core/units.hpp"

// Programs store into some old objects far more often than into others. So the first stores each dirty a
// card, and later the count grows with their square root, as the distinct words of a text do.
namespace heapcast {

/// Where the one gives way to the other (a guess).
constexpr double stores_before_repeats = 1024;

inline double cards_hit_by(double stores) {
  return 2 * stores_before_repeats * (std::sqrt(1 + stores / stores_before_repeats) - 1);
}

/// Filling a humongous array of references dirties all its cards, whatever they refer to. They lie side by
/// side, and so count for less than scattered ones (fitted to K-means).
inline double cards_of_array(Bytes size) {
  return 0.7 * (size / card_size);
}

inline double stores_that_hit(double cards) {
  return cards + cards * cards / (4 * stores_before_repeats);
}

}  // namespace heapcast
