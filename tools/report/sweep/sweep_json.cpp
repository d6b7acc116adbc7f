#include <nlohmann/json.hpp>

#include "tools/report/sweep/sweep_output.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast {
namespace {

using SweepJson = nlohmann::ordered_json;

SweepJson chosen_points_json(const SweepResult& result, const std::vector<std::size_t>& rows) {
  SweepJson list = SweepJson::array();
  for (const std::size_t row : rows) {
    const PointResult& point = result.points[row];
    SweepJson& json = list.emplace_back();
    json["point"] = point.number;
    json["values"] = SweepJson::object();
    for (std::size_t i = 0; i < result.axes.size(); ++i) {
      json["values"][result.axes[i].name] = result.axes[i].values[point.positions[i]];
    }
    json["flags"] = point.flags;
    for (FigureId id = 0; id < point.figures.size(); ++id) {
      const Figure& figure = all_figures()[id];
      const std::optional<SeedMean>& estimate = point.figures[id];
      json["mean"][figure.key] = estimate ? json_value(figure.unit, estimate->mean) : nullptr;
      if (!estimate || !estimate->margin) continue;
      json["ci95"][figure.key] = json_value(figure.unit, estimate->margin);
      json["ci80"][figure.key] = json_value(figure.unit, estimate->shown_margin);
    }
  }
  return list;
}

}  // namespace

std::string sweep_json(const SweepResult& result) {
  SweepJson json;
  json["scenario"] = result.scenario;
  json["axes"] = SweepJson::object();
  for (const Axis& axis : result.axes) json["axes"][axis.name] = axis.values;
  json["points"] = result.point_count;
  json["seeds"] = result.seeds;
  json["sampled"] = result.sampled;
  for (std::size_t i = 0; i < run_status_count; ++i) {
    json["points_by_outcome"][name_of(static_cast<RunStatus>(i))] = result.points_by_status.at(i);
  }
  json["minimize"] = all_figures()[result.goal.minimize].key;
  json["require"] = SweepJson::array();
  for (const Requirement& requirement : result.goal.requirements) json["require"].push_back(requirement.text);
  json["points_meeting_goal"] = result.points_meeting_goal;
  json["best"] = chosen_points_json(result, result.best);
  json["pareto_size"] = result.front_size;
  json["pareto"] = chosen_points_json(result, result.front);
  json["variance_shares"] = SweepJson::object();
  for (const AxisEffects& effects : result.effects) {
    SweepJson& shares = json["variance_shares"][all_figures()[effects.figure].key];
    for (std::size_t i = 0; i < result.axes.size(); ++i) {
      shares[result.axes[i].name] = json_value(MetricUnit::share, effects.by_axis[i]);
    }
  }
  return json_text(json);
}

}  // namespace heapcast
