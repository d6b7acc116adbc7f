#pragma once

#include <array>

namespace heapcast {

/// After this many mean lifetimes, fewer than one object in 10^13 is left.
constexpr int extinct_after_lifetimes = 30;
constexpr int decay_steps_per_lifetime = 64;
using DecayTable = std::array<double, std::size_t{extinct_after_lifetimes} * decay_steps_per_lifetime>;
extern const DecayTable decay_table;

/// exp(-lifetimes) to 11 digits, for `lifetimes` from 0 up. Every collection asks this of every slice, and a
/// call to the library took most of that time.
inline double decay(double lifetimes) {
  if (!(lifetimes < extinct_after_lifetimes)) return 0;
  const auto step = static_cast<int>(lifetimes * decay_steps_per_lifetime);
  const double rest = lifetimes - step * (1.0 / decay_steps_per_lifetime);
  const double square = rest * rest;
  return decay_table[step] * ((1 - rest) + square * ((0.5 - rest * (1.0 / 6)) + square * (1.0 / 24)));
}

/// The mean of `decay` from 0 to `width`.
inline double mean_decay(double width) {
  // The series is exact to 1e-6 here.
  return width < 0.02 ? 1 - width * (0.5 - width * (1.0 / 6)) : (1 - decay(width)) / width;
}

}  // namespace heapcast
