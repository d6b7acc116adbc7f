#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/registry.hpp"
#include "tools/analysis/judge/judgement.hpp"

namespace heapcast {

struct JudgeRequest {
  std::vector<Scenario> programs;
  std::vector<std::string> rules;  ///< as `with_rule` takes them
  std::vector<double> heaps{1};    ///< as factors of each program's own
  /// Pause goals, as shares of the p90 pause in that heap, since a goal that never binds tests nothing.
  /// Without any, or under a collector that has no goal, the flags stay as they are.
  std::vector<double> goal_shares;
  int seeds = 1;  ///< from each program's own on
  int jobs = 1;
  const Registry* registry = &Registry::built_in();
  std::function<void(double)> progress;  ///< told the share that is done, by one thread at a time
};

/// Runs every program as it is, which is with HotSpot's own heuristics unless it names others, and with each
/// rule. Throws InputError.
Judgement judge_rules(const JudgeRequest& request);

}  // namespace heapcast
