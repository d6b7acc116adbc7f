#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace heapcast {

constexpr int no_region = -1;

/// A set of region indices that finds its lowest and highest member quickly.
class RegionSet {
 public:
  explicit RegionSet(int regions) : words_(regions / word_bits + 1) {}

  bool contains(int index) const { return (words_[word_of(index)] & bit(index)) != 0; }
  int size() const { return size_; }

  [[gnu::always_inline]] void set(int index, bool member) {
    const int w = word_of(index);
    const std::uint64_t word = words_[w];
    if (member == ((word & bit(index)) != 0)) return;
    words_[w] = word ^ bit(index);
    size_ += member ? 1 : -1;
    if (member && word == 0) widen_to(w);
  }

  /// These take a set of the same regions.
  void add_all(const RegionSet& other) { combine(other, std::bit_or()); }
  void keep_only(const RegionSet& other) { combine(other, std::bit_and()); }
  void remove_all(const RegionSet& other) {
    combine(other, [](std::uint64_t ours, std::uint64_t theirs) { return ours & ~theirs; });
  }
  void clear() {
    std::ranges::fill(words_, 0);
    size_ = 0;
  }

  /// `no_region` if the set is empty.
  int lowest() const {
    if (size_ == 0) return no_region;
    while (words_[first_word_] == 0) ++first_word_;
    return first_word_ * word_bits + std::countr_zero(words_[first_word_]);
  }

  /// In ascending order.
  template <class Action>
  void for_each(const Action& action) const {
    for (int w = first_word_; w <= last_word_; ++w) {
      for (std::uint64_t rest = words_[w]; rest != 0; rest &= rest - 1)
        action(w * word_bits + std::countr_zero(rest));
    }
  }

  /// The lowest member above `index`, or `no_region`.
  int above(int index) const {
    int w = (index + 1) / word_bits;
    std::uint64_t rest = words_[w] & ~(bit(index + 1) - 1);
    while (rest == 0 && ++w < std::ssize(words_)) rest = words_[w];
    return rest == 0 ? no_region : w * word_bits + std::countr_zero(rest);
  }

  /// The start of the lowest `length` adjacent members, or `no_region`.
  int lowest_run(std::int64_t length) const {
    int first = lowest();
    for (int last = first; last != no_region && last - first + 1 < length;) {
      const int next = above(last);
      if (next != last + 1) first = next;
      last = next;
    }
    return first;
  }

  /// The highest member below `index`, or `no_region`.
  int below(int index) const {
    int w = index / word_bits;
    std::uint64_t rest = words_[w] & (bit(index) - 1);
    while (rest == 0 && --w >= 0) rest = words_[w];
    return rest == 0 ? no_region : (w + 1) * word_bits - 1 - std::countl_zero(rest);
  }

  int highest() const {
    if (size_ == 0) return no_region;
    while (words_[last_word_] == 0) --last_word_;
    return (last_word_ + 1) * word_bits - 1 - std::countl_zero(words_[last_word_]);
  }

 private:
  static constexpr int word_bits = 64;
  static int word_of(int index) { return static_cast<int>(static_cast<unsigned>(index) / word_bits); }
  static std::uint64_t bit(int index) {
    return std::uint64_t{1} << (static_cast<unsigned>(index) % word_bits);
  }
  void widen_to(int w) {
    first_word_ = std::min(first_word_, w);
    last_word_ = std::max(last_word_, w);
  }
  template <class Operation>
  void combine(const RegionSet& other, Operation operation) {
    size_ = 0;
    for (std::size_t w = 0; w < words_.size(); ++w) {
      words_[w] = operation(words_[w], other.words_[w]);
      size_ += std::popcount(words_[w]);
    }
    first_word_ = 0;
    last_word_ = static_cast<int>(words_.size()) - 1;
  }

  std::vector<std::uint64_t> words_;
  int size_ = 0;
  // No member lies outside these words. A search narrows them, so threads must not share a set.
  mutable int first_word_ = 0;
  mutable int last_word_ = 0;
};

}  // namespace heapcast
