#include "tools/analysis/sweep/service_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/input_error.hpp"

namespace heapcast {

void check_goal_has_requests(const Goal& goal, const Scenario& scenario) {
  if (scenario.requests) return;
  for (const char* name : {"latency_p50", "latency_p99", "latency_p999", "request_load_share"}) {
    const FigureId figure = find_figure(name);
    if (goal.minimize != figure && std::ranges::count(goal.requirements, figure, &Requirement::figure) == 0)
      continue;
    throw InputError(fmt::format(
        "{} needs the service's requests; add them as in --request-rate 6000/s --service-time 2ms", name));
  }
}

std::vector<std::string> service_warnings(const SweepPlan& plan, const SweepResult& result) {
  std::vector<std::string> warnings;
  const auto warn_where = [&](const char* name, const char* what, const auto& limit_at) {
    const FigureId figure = find_figure(name);
    const auto exceeds = [&](const PointResult& point) {
      return point.figures[figure] && point.figures[figure]->mean >= limit_at(point);
    };
    const auto first = std::ranges::find_if(result.points, exceeds);
    if (first == result.points.end()) return;
    const bool more = std::any_of(first + 1, result.points.end(), exceeds);
    warnings.push_back(fmt::format("{} at point {}{}; see {} in points.csv", what, first->number,
                                   more ? " and others" : "", all_figures()[figure].key));
  };
  warn_where("request_load_share", "the queue of requests never drains",
             [](const PointResult&) { return 1.0; });
  warn_where("peak_rss", "the process needs more memory than it has", [&](const PointResult& point) {
    return plan.scenario_of((point.number - 1) * plan.seeds).jvm.memory.real();
  });
  return warnings;
}

}  // namespace heapcast
