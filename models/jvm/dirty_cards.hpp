#pragma once

#include <cmath>

// Programs store into some old objects far more often than into others. So the first stores each dirty a
// card, and later the count grows with their square root, as the distinct words of a text do.
namespace heapcast {

/// Where the one gives way to the other (a guess).
constexpr double stores_before_repeats = 1024;

inline double cards_hit_by(double stores) {
  return 2 * stores_before_repeats * (std::sqrt(1 + stores / stores_before_repeats) - 1);
}

inline double stores_that_hit(double cards) {
  return cards + cards * cards / (4 * stores_before_repeats);
}

}  // namespace heapcast
