#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/collectors/parts/diagnosis/evidence.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast::html {

enum class Severity : std::uint8_t { trouble, warning, note };

struct Finding {
  Severity severity = Severity::note;
  std::string title;
  std::string evidence;            ///< whole sentences
  std::vector<std::string> flags;  ///< to add to those of the run
  std::optional<Duration> time;    ///< where the timeline shows it best
};

/// What an engineer should know about a simulated run, the gravest first.
std::vector<Finding> make_findings(const Jvm& jvm, const Summary& summary, const Evidence& evidence);

}  // namespace heapcast::html
