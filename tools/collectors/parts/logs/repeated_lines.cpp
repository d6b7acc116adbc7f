#include "tools/collectors/parts/logs/repeated_lines.hpp"

#include <algorithm>

namespace heapcast {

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

void RepeatedLines::forget_older_half() {
  prints_.erase(prints_.begin(), prints_.begin() + most_prints / 2);
}

}  // namespace heapcast
