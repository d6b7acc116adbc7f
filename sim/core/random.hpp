#pragma once

#include <cstdint>
#include <string_view>

namespace heapcast {

/// Scrambles two numbers into one (the SplitMix64 finaliser), for randomness keyed by a position.
constexpr std::uint64_t mix(std::uint64_t key, std::uint64_t position) {
  std::uint64_t z = key + (position + 1) * 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

/// A seeded stream. The standard distributions are not used, because their output differs between libraries.
class Random {
 public:
  /// Streams of one seed with different names are independent, so drawing from one never shifts another.
  Random(std::uint64_t seed, std::string_view name);

  /// An independent stream that depends on `position` and not on what has been drawn so far.
  Random at(std::uint64_t position) const { return Random(mix(~key_, position)); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(mix(key_, drawn_++) >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, limit).
  int below(int limit) { return static_cast<int>(uniform() * limit); }
  double normal();
  /// A log-normal factor whose mean is 1.
  double factor(double sigma);

 private:
  explicit Random(std::uint64_t key) : key_(key) {}

  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace heapcast
