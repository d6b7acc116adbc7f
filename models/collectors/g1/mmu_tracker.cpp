#include "models/collectors/g1/mmu_tracker.hpp"

#include <algorithm>

namespace heapcast::g1 {

void MmuTracker::observe(Duration start, Duration end) {
  constexpr std::size_t most_pauses = 64;  // HotSpot's
  pauses_.push_front({start, end});
  if (pauses_.size() > most_pauses) pauses_.pop_back();
}

Duration MmuTracker::delay_for(Duration now, Duration pause) const {
  pause = std::min(pause, goal_);
  const Duration window_start = now + pause - interval_;
  Duration allowance = goal_ - pause;
  for (const Pause& earlier : pauses_) {
    if (earlier.end <= window_start) break;
    const Duration inside = earlier.end - std::max(earlier.start, window_start);
    // The window has to slide until only the allowance of this pause is left in it.
    if (inside > allowance) return earlier.end - allowance - window_start;
    allowance -= inside;
  }
  return {};
}

}  // namespace heapcast::g1
