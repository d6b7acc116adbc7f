#pragma once

#include <span>
#include <vector>

#include "tools/analysis/judge/judgement.hpp"

namespace heapcast {

/// A run under a rule, and the run with the same heap, goal and seed under HotSpot's own.
struct RunPair {
  const Summary* hotspot = nullptr;
  const Summary* rule = nullptr;
};

/// From each seed's pairs. A pair in which a run ends out of memory counts only as trouble.
RuleScore score_program(const std::string& program, const std::vector<std::vector<RunPair>>& by_seed);
/// The range is that of the mean over programs like these, and so mostly wider than their own.
RuleScore score_overall(std::span<const RuleScore> programs);

}  // namespace heapcast
