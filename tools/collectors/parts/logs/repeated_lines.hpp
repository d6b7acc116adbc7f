#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <vector>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {

/// Knows the lines that come again where two captures of a log overlap, or where a shipper sent them twice.
/// It remembers the last half a million lines at least.
class RepeatedLines {
 public:
  /// What is remembered of a line.
  struct Print {
    std::int64_t position = 0;  ///< its stamp, or in a log without a clock its GC(n)
    std::uint64_t hash = 0;
  };

  // These three are inline since they run for every line.

  /// Empty for a line that could be the same by chance.
  static std::optional<Print> print_of(const LogLine& line) {
    const std::optional<Duration>& stamp = line.uptime ? line.uptime : line.wall;
    if (!stamp && !line.id) return std::nullopt;
    const std::int64_t position = stamp ? stamp->count() : line.id.value_or(0);
    return Print{position, hash_of(line.message, mixed(mixed(0, position), line.id.value_or(-1)))};
  }

  bool has(const Print& print, const LogLine& line) {
    if (prints_.empty() || print.position > prints_.back().position) return false;
    if (print.hash == prints_.back().hash) return true;
    // Within one tick of the clock, a JVM may well write a line twice, unless it shows the heap.
    const bool may_recur = print.position == prints_.back().position && next_ == 0 &&
                           !(line.message.ends_with('s') && contains(line.message, "->"));
    return !may_recur && find(print);
  }

  void add(Print print) {
    if (prints_.size() == most_prints) forget_older_half();
    if (!prints_.empty()) print.position = std::max(print.position, prints_.back().position);
    prints_.push_back(print);
    next_ = 0;
  }

 private:
  static constexpr std::size_t most_prints = 1 << 20;

  static constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return (std::rotl(hash, 29) ^ word) * golden_ratio;
  }
  /// By words, since `std::hash` added a twentieth to the time of reading a log.
  static std::uint64_t hash_of(std::string_view text, std::uint64_t hash) {
    std::uint64_t word = 0;
    if (text.size() < sizeof word) return mixed(hash, std::hash<std::string_view>()(text));
    for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
      std::memcpy(&word, text.data() + at, sizeof word);
      hash = mixed(hash, word);
    }
    std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
    return mixed(hash + text.size(), word);
  }

  void forget_older_half();
  bool find(const Print& print);

  std::vector<Print> prints_;  ///< each with the highest position so far, which keeps them sorted
  std::size_t next_ = 0;       ///< the one after the last that was found; 0 outside a repeated part
};

}  // namespace heapcast
