#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/analysis/summary/metrics.hpp"

namespace heapcast {

/// A figure by which rules are judged. Less is better.
struct Criterion {
  std::string_view key;
  std::string_view label;
  MetricUnit unit;
  std::optional<double> (*value)(const Summary&);
};
std::span<const Criterion> all_criteria();

/// How a figure differs from that under HotSpot's own rules, as a share of it.
struct RelativeChange {
  double value = 0;
  /// Holds the true mean four times in five. Empty with a single seed or program.
  std::optional<std::array<double, 2>> range;
};

/// Of one program, or of all.
struct RuleScore {
  std::string program;
  /// By criterion. Empty where the collector has no such figure, or HotSpot's own is zero.
  std::vector<std::optional<RelativeChange>> changes;
  /// The runs with an OutOfMemoryError, a forced Full or degenerated GC, or an allocation stall.
  int runs_in_trouble = 0;
  int hotspot_runs_in_trouble = 0;
  int runs = 0;
};

struct JudgedRule {
  std::string rule;
  std::vector<RuleScore> programs;
  RuleScore overall;  ///< in which every program weighs the same
  bool changes_nothing = false;
};

/// A program under HotSpot's own rules.
struct Baseline {
  std::string program;
  std::string jvm;
  std::vector<std::optional<double>> means;  ///< by criterion
};

struct Judgement {
  std::vector<Baseline> baselines;
  std::vector<JudgedRule> rules;
  std::vector<std::string> notes;
};

}  // namespace heapcast
