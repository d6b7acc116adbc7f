#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast::html {

enum class Severity : std::uint8_t { trouble, warning, note };

struct Finding {
  Severity severity = Severity::note;
  std::string title;
  std::string evidence;                                ///< whole sentences
  std::vector<std::string> flags;                      ///< to add to those of the run
  std::optional<Duration> time;                        ///< where the timeline shows it best
  std::string id;                                      ///< of its concern, such as "leak"
  std::vector<std::vector<std::string>> alternatives;  ///< to try if `flags` do not help
  std::string effect;  ///< of the flags in a simulation, or why none are given
};

}  // namespace heapcast::html
