#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tools/report/sweep/sweep_output.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

constexpr std::size_t front_rows_shown = 12;

std::string estimate_text(FigureId figure, const std::optional<SeedMean>& estimate) {
  if (!estimate) return "-";
  std::string text = human_value(all_figures()[figure].unit, estimate->mean);
  if (estimate->shown_margin.value_or(0) <= 0 || estimate->mean <= 0) return text;
  const double percent = 100 * *estimate->shown_margin / estimate->mean;
  return fmt::format("{} +-{:.{}f}%", text, percent, percent < 1 ? 1 : 0);
}

std::string points_table(const SweepResult& result, const std::vector<std::size_t>& rows,
                         const std::vector<FigureId>& wanted) {
  // The heap needs no column of its own where an axis shows it.
  const bool heap_is_axis = std::any_of(result.axes.begin(), result.axes.end(),
                                        [](const Axis& axis) { return axes_overlap(axis, {"Xmx"}); });
  std::vector<FigureId> figures;
  for (const FigureId figure : wanted) {
    if (heap_is_axis && figure == find_figure("heap")) continue;
    if (std::find(figures.begin(), figures.end(), figure) == figures.end()) figures.push_back(figure);
  }
  TextTable table({Align::right});
  std::vector<std::string> cells{"Point"};
  for (const Axis& axis : result.axes) cells.push_back(printable(axis.name));
  for (const FigureId figure : figures) cells.emplace_back(all_figures()[figure].label);
  table.add_row(cells);
  for (const std::size_t row : rows) {
    const PointResult& point = result.points[row];
    cells = {std::to_string(point.number)};
    for (std::size_t i = 0; i < result.axes.size(); ++i) {
      cells.push_back(printable(result.axes[i].values[point.positions[i]]));
    }
    for (const FigureId figure : figures) cells.push_back(estimate_text(figure, point.figures[figure]));
    table.add_row(cells);
  }
  return table.render("  ");
}

std::string sweep_outcomes_text(const SweepResult& result) {
  std::string text = fmt::format(
      "{}: {}{}, {} each{}\n", printable(result.scenario), result.sampled ? "a random sample of " : "",
      counted(result.point_count, "point"), counted(result.seeds, "seed"),
      result.seeds > 1 ? "; figures are means, +- their 80% confidence interval" : "");
  for (const RunStatus status : {RunStatus::out_of_memory, RunStatus::refused, RunStatus::failed}) {
    const auto first = std::find_if(result.points.begin(), result.points.end(),
                                    [&](const PointResult& point) { return point.status() == status; });
    if (first == result.points.end()) continue;
    const std::int64_t count = result.points_by_status.at(static_cast<std::size_t>(status));
    text += fmt::format("  {} {}, {} point {}{}{}\n", counted(count, "point"),
                        status == RunStatus::out_of_memory ? "ran out of memory" : name_of(status),
                        count == 1 ? "namely" : "such as", first->number, first->note.empty() ? "" : ": ",
                        printable(first->note));
  }
  return text;
}

std::string best_points_text(const SweepResult& result) {
  const Goal& goal = result.goal;
  const std::string_view key = all_figures()[goal.minimize].key;
  if (result.best.empty()) {
    return goal.requirements.empty() ? fmt::format("\nNo point shows {}.\n", key)
                                     : fmt::format("\nNo point meets {}.\n", requirements_text(goal));
  }
  std::string text = fmt::format("\nBest by {}", key);
  std::vector<FigureId> figures{goal.minimize};
  for (const Requirement& requirement : goal.requirements) figures.push_back(requirement.figure);
  figures.insert(figures.end(), {result.front_figures[1], result.front_figures[2], find_figure("full_gcs")});
  if (!goal.requirements.empty()) {
    text +=
        fmt::format(", of {} with {}", counted(result.points_meeting_goal, "point"), requirements_text(goal));
  }
  const PointResult& winner = result.points[result.best.front()];
  text += ":\n" + points_table(result, result.best, figures);
  if (!winner.flags.empty())
    text += fmt::format("  Flags of point {}: {}\n", winner.number, printable(winner.flags));
  return text;
}

std::string pareto_front_text(const SweepResult& result) {
  const std::size_t shown = std::min(result.front.size(), front_rows_shown);
  std::vector<std::size_t> rows(shown);
  for (std::size_t i = 0; i < shown; ++i) {
    rows[i] = result.front[i * (result.front.size() - 1) / std::max<std::size_t>(shown - 1, 1)];
  }
  std::vector<FigureId> figures(result.front_figures.begin(), result.front_figures.end());
  figures.push_back(find_figure("full_gcs"));
  const std::string part =
      std::ssize(rows) < result.front_size ? fmt::format(" ({} of {})", shown, result.front_size) : "";
  return fmt::format("\nPareto front of heap, {} and GC CPU{}:\n{}",
                     result.front_figures[1] == find_figure("pause_p99") ? "pause" : "latency", part,
                     points_table(result, rows, figures));
}

std::string axis_effects_text(const SweepResult& result) {
  std::vector<double> weights(result.axes.size());
  std::vector<std::string> heading{""};
  std::vector<std::string> rest{"axes together, and noise"};
  const auto percent = [](double share) { return fmt::format("{:.0f}%", share * 100); };
  for (const AxisEffects& effects : result.effects) {
    heading.emplace_back(all_figures()[effects.figure].label);
    rest.push_back(percent(effects.unexplained));
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += effects.by_axis[i];
  }
  std::vector<std::size_t> order(weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return weights[a] > weights[b]; });

  TextTable table;
  table.add_row(heading);
  for (const std::size_t axis : order) {
    std::vector<std::string> cells{printable(result.axes[axis].name)};
    for (const AxisEffects& effects : result.effects) cells.push_back(percent(effects.by_axis[axis]));
    table.add_row(cells);
  }
  table.add_row(rest);
  return "\nAxes that matter most, by the share of the variance that each explains:\n" + table.render("  ");
}

}  // namespace

std::string sweep_text(const SweepResult& result) {
  std::string text = sweep_outcomes_text(result);
  if (result.front.empty()) return text + "\nNo point completed with every seed.\n";
  text += best_points_text(result) + pareto_front_text(result);
  return result.effects.empty() ? text : text + axis_effects_text(result);
}

}  // namespace heapcast
