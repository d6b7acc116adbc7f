#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "tools/analysis/sweep/journal.hpp"
#include "tools/analysis/sweep/plan.hpp"
#include "tools/analysis/sweep/sweep_result.hpp"

namespace heapcast {

/// results.csv: a row for each run of the journal's shard, in the plan's order.
void write_results_csv(std::ostream& out, const SweepPlan& plan, const Journal& journal);
/// points.csv: a row for each point of a whole sweep, with means and intervals.
void write_points_csv(std::ostream& out, const SweepPlan& plan, const Journal& journal,
                      const std::vector<bool>& on_front);

/// For a terminal: the best points, the Pareto front and the axes that matter.
std::string sweep_text(const SweepResult& result);
/// The same, and the text of sweep.json.
std::string sweep_json(const SweepResult& result);

}  // namespace heapcast
