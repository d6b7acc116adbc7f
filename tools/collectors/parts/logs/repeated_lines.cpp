#include "tools/collectors/parts/logs/repeated_lines.hpp"

#include <algorithm>
#include <functional>

namespace heapcast {

std::optional<RepeatedLines::Print> RepeatedLines::print_of(const LogLine& line) {
  const std::optional<Duration> stamp = line.uptime ? line.uptime : line.wall;
  if (!stamp && !line.id) return std::nullopt;
  const std::int64_t position = stamp ? stamp->count() : line.id.value_or(0);
  constexpr std::size_t spread = 0x9E3779B97F4A7C15;
  const std::size_t place = static_cast<std::size_t>(position) * spread + line.id.value_or(-1);
  return Print{position, std::hash<std::string_view>()(line.message) + place * spread};
}

bool RepeatedLines::has(const Print& print, const LogLine& line) {
  if (prints_.empty() || print.position > prints_.back().position) return false;
  if (print.hash == prints_.back().hash) return true;
  // Within one tick of the clock, a JVM may well write a line twice, unless it shows the heap.
  const bool may_recur = print.position == prints_.back().position && next_ == 0 &&
                         !(line.message.ends_with('s') && contains(line.message, "->"));
  return !may_recur && find(print);
}

bool RepeatedLines::find(const Print& print) {
  if (next_ < prints_.size() && prints_[next_].hash == print.hash) return ++next_ > 0;
  constexpr std::ptrdiff_t most_in_one_tick = 1000;
  // Most searches are for the last tick, and should stay in the cache.
  const auto recent = prints_.end() - std::min<std::ptrdiff_t>(std::ssize(prints_), 64);
  const auto first = std::ranges::lower_bound(recent->position < print.position ? recent : prints_.begin(),
                                              prints_.end(), print.position, {}, &Print::position);
  const auto last = first + std::min(prints_.end() - first, most_in_one_tick);
  const auto found = std::ranges::find(first, last, print.hash, &Print::hash);
  if (found != last) next_ = found - prints_.begin() + 1;
  return found != last;
}

void RepeatedLines::add(const Print& print) {
  constexpr std::size_t most_prints = 1 << 20;
  if (prints_.size() == most_prints) prints_.erase(prints_.begin(), prints_.begin() + most_prints / 2);
  prints_.push_back(
      {prints_.empty() ? print.position : std::max(print.position, prints_.back().position), print.hash});
  next_ = 0;
}

}  // namespace heapcast
