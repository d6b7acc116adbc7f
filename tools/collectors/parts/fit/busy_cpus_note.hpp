#pragma once

#include <fmt/core.h>

#include <string>

namespace heapcast::fit {

/// For a fit that was not told how busy the program is.
inline std::string busy_cpus_note(double assumed) {
  return fmt::format(
      "A GC log does not show the application's CPU use. heapcast assumes {:.0f}% of one CPU, as top would "
      "show it. "
      "If it uses, say, 250%, add --busy-cpus 2.5.",
      assumed * 100);
}

}  // namespace heapcast::fit
