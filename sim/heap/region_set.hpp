#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace heapcast {

constexpr int no_region = -1;

/// A set of region indices that finds its lowest and highest member quickly.
class RegionSet {
 public:
  explicit RegionSet(int regions) : words_(regions / word_bits + 1) {}

  bool contains(int index) const { return (words_[index / word_bits] & bit(index)) != 0; }
  int size() const { return size_; }

  void set(int index, bool member) {
    if (member == contains(index)) return;
    words_[index / word_bits] ^= bit(index);
    size_ += member ? 1 : -1;
  }

  /// `no_region` if the set is empty.
  int lowest() const {
    for (int w = 0; w < std::ssize(words_); ++w) {
      if (words_[w] != 0) return w * word_bits + std::countr_zero(words_[w]);
    }
    return no_region;
  }

  /// The lowest member above `index`, or `no_region`.
  int above(int index) const {
    int w = (index + 1) / word_bits;
    std::uint64_t rest = words_[w] & ~(bit(index + 1) - 1);
    while (rest == 0 && ++w < std::ssize(words_)) rest = words_[w];
    return rest == 0 ? no_region : w * word_bits + std::countr_zero(rest);
  }

  /// The highest member below `index`, or `no_region`.
  int below(int index) const {
    int w = index / word_bits;
    std::uint64_t rest = words_[w] & (bit(index) - 1);
    while (rest == 0 && --w >= 0) rest = words_[w];
    return rest == 0 ? no_region : (w + 1) * word_bits - 1 - std::countl_zero(rest);
  }

  int highest() const {
    for (int w = static_cast<int>(words_.size()) - 1; w >= 0; --w) {
      if (words_[w] != 0) return (w + 1) * word_bits - 1 - std::countl_zero(words_[w]);
    }
    return no_region;
  }

 private:
  static constexpr int word_bits = 64;
  static std::uint64_t bit(int index) {
    return std::uint64_t{1} << (static_cast<unsigned>(index) % word_bits);
  }

  std::vector<std::uint64_t> words_;
  int size_ = 0;
};

}  // namespace heapcast
