#pragma once

#include <optional>
#include <string>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// The pauses that have a `gc,cpu` line, added up.
struct StarvedPauses {
  Duration real;
  Duration cpu;  ///< User and Sys

  /// Whether they took far longer than the CPU time that they got.
  bool are_starved() const;
  std::string in_words() const;
};

/// Empty unless they took far longer than the CPU time that they got.
std::optional<StarvedPauses> starved_pauses(const GcLog& log);

}  // namespace heapcast
