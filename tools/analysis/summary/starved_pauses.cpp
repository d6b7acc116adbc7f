#include "tools/analysis/summary/starved_pauses.hpp"

#include <fmt/core.h>

#include "tools/support/quantities.hpp"

namespace heapcast {

std::string StarvedPauses::in_words() const {
  return fmt::format(
      "The JVM was starved of CPU: its pauses took {} (Real), far above their {} of CPU time (User + Sys). "
      "The extra time is not GC work: a CPU quota, other processes or swapping held the GC threads up.",
      human_duration(real), human_duration(cpu));
}

bool StarvedPauses::are_starved() const {
  // One worker alone gives a ratio of 1. The margin is a guess.
  constexpr double least_ratio = 1.5;
  constexpr int fewest_ticks = 10;
  return real >= cpu * least_ratio + cpu_time_tick * fewest_ticks;
}

std::optional<StarvedPauses> starved_pauses(const GcLog& log) {
  StarvedPauses sum;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.cpu || pause.duration < cpu_time_tick) continue;
    sum.real += pause.duration;
    sum.cpu += pause.cpu->user + pause.cpu->system;
  }
  return sum.are_starved() ? std::optional(sum) : std::nullopt;
}

}  // namespace heapcast
