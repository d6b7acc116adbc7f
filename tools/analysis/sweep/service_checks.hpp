#pragma once

#include <string>
#include <vector>

#include "tools/analysis/sweep/plan.hpp"
#include "tools/analysis/sweep/sweep_result.hpp"

namespace heapcast {

/// Throws InputError if the goal names a figure of requests, and the scenario has none.
void check_goal_has_requests(const Goal& goal, const Scenario& scenario);

/// Names a point whose queue never drains, and one that outgrows its memory.
std::vector<std::string> service_warnings(const SweepPlan& plan, const SweepResult& result);

}  // namespace heapcast
