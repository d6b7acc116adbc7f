#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tools/analysis/sweep/sweep_result.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::html {
namespace {

std::optional<double> mean_of(const PointResult& point, FigureId figure) {
  if (figure >= point.figures.size() || !point.figures[figure]) return std::nullopt;
  return point.figures[figure]->mean;
}

Json sweep_point_json(const PointResult& point, const Goal& goal) {
  std::vector<std::string> misses;
  for (const Requirement& wanted : goal.requirements) {
    if (!wanted.met_by(mean_of(point, wanted.figure))) misses.push_back(wanted.text);
  }
  const bool meets_goal = point.status() == RunStatus::completed && misses.empty();
  Json json{{"number", point.number},   {"at", point.positions},
            {"flags", point.flags},     {"status", name_of(point.status())},
            {"note", point.note},       {"front", point.on_front},
            {"meets_goal", meets_goal}, {"misses", misses}};
  for (FigureId figure = 0; figure < all_figures().size(); ++figure) {
    const std::optional<double> mean = mean_of(point, figure);
    const MetricUnit unit = all_figures()[figure].unit;
    json["means"].push_back(Json(json_value(unit, mean)));
    Json& interval = json["intervals"].emplace_back();
    const double margin = mean ? point.figures[figure]->shown_margin.value_or(0) : 0;
    if (!mean || margin <= 0) continue;
    interval = Json::array(
        {Json(json_value(unit, std::max(0.0, *mean - margin))), Json(json_value(unit, *mean + margin))});
  }
  return json;
}

Json effects_table(const SweepResult& sweep) {
  Json table{
      {"title", "Variance explained"},
      {"hint", "How much of each figure's variation from point to point is explained by one axis alone."},
      {"columns", Json::array({{{"label", "Axis"}}})},
      {"rows", Json::array()}};
  if (sweep.effects.empty() || sweep.front.empty()) return table;
  for (const AxisEffects& effects : sweep.effects)
    table["columns"].push_back({{"label", all_figures()[effects.figure].label}, {"unit", "share"}});
  for (std::size_t axis = 0; axis <= sweep.axes.size(); ++axis) {
    const bool rest = axis == sweep.axes.size();
    Json& row =
        table["rows"].emplace_back(Json::array({rest ? "Axes together, and noise" : sweep.axes[axis].name}));
    for (const AxisEffects& effects : sweep.effects)
      row.push_back(rest ? effects.unexplained : effects.by_axis.at(axis));
  }
  return table;
}

std::vector<std::string> sweep_answer(const SweepResult& sweep) {
  const auto points_with = [&](RunStatus status) {
    return sweep.points_by_status.at(static_cast<std::size_t>(status));
  };
  std::vector<std::string> counts{
      fmt::format("{} completed", human_count(points_with(RunStatus::completed)))};
  for (const auto& [status, words] : {std::pair{RunStatus::out_of_memory, "ran out of memory"},
                                      {RunStatus::refused, "would not start"},
                                      {RunStatus::failed, "could not be simulated"}}) {
    if (points_with(status) > 0)
      counts.push_back(fmt::format("{} {}", human_count(points_with(status)), words));
  }
  if (!sweep.goal.requirements.empty())
    counts.push_back(
        fmt::format("{} met {}", human_count(sweep.points_meeting_goal), requirements_text(sweep.goal)));
  const std::string tally =
      fmt::format("Of {}, {}.", counted(sweep.point_count, "point"), join(counts, ", "));
  if (sweep.best.empty())
    return {
        points_with(RunStatus::completed) > 0 ? "No point meets the requirements." : "No point completed.",
        tally};

  const PointResult& best = sweep.points.at(sweep.best.front());
  std::vector<std::string> setting;
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
    setting.push_back(sweep.axes[axis].name + "=" + sweep.axes[axis].values.at(best.positions.at(axis)));
  const Figure& figure = all_figures()[sweep.goal.minimize];
  return {fmt::format("{} is lowest{}, at {}, with {}.", figure.label,
                      sweep.goal.requirements.empty() ? "" : " within the requirements",
                      human_value(figure.unit, mean_of(best, sweep.goal.minimize)), join(setting, ", ")),
          tally};
}

}  // namespace

std::string sweep_page(const SweepResult& sweep) {
  Json data{{"answer", sweep_answer(sweep)},
            {"minimize", sweep.goal.minimize},
            {"front_figures", sweep.front_figures},
            {"best", sweep.best.empty() ? Json() : Json(sweep.best.front())},
            {"effects", effects_table(sweep)},
            {"axes", Json::array()}};
  for (const Axis& axis : sweep.axes) data["axes"].push_back({{"name", axis.name}, {"values", axis.values}});
  for (const Figure& figure : all_figures())
    data["figures"].push_back(figure_json(figure.key, figure.label, figure.unit));
  for (const PointResult& point : sweep.points) data["points"].push_back(sweep_point_json(point, sweep.goal));

  std::vector<std::string> notes;
  if (std::ssize(sweep.points) < sweep.point_count) {
    notes.push_back(
        fmt::format("This page shows {} of the points: the best, the Pareto front and a random sample. The "
                    "CSV files have all.",
                    human_count(std::ssize(sweep.points))));
  }
  const std::string subtitle =
      fmt::format("A sweep over {}, with {} at each point",
                  sweep.sampled ? "a random sample of a grid" : "a whole grid", counted(sweep.seeds, "seed"));
  return render_page({"sweep", sweep.scenario, subtitle, notes}, std::move(data));
}

}  // namespace heapcast::html
