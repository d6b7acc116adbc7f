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
  std::string evidence;            ///< whole sentences
  std::vector<std::string> flags;  ///< to add to those of the run
  std::optional<Duration> time;    ///< where the timeline shows it best
};

}  // namespace heapcast::html
