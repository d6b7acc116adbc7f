#include <fmt/core.h>

#include "tools/analysis/sweep/analysis.hpp"
#include "tools/report/sweep/sweep_output.hpp"
#include "tools/support/csv_writer.hpp"
#include "tools/support/interrupt.hpp"

namespace heapcast {
namespace {

std::vector<std::string> point_columns(const SweepPlan& plan) {
  std::vector<std::string> columns{"point"};
  for (const Axis& axis : plan.axes) columns.push_back(axis.name);
  return columns;
}

void add_point_cells(CsvWriter& csv, const SweepPlan& plan, std::int64_t point) {
  throw_if_interrupted();
  csv.integer(point + 1);
  const std::vector<std::size_t> positions = plan.positions(point);
  for (std::size_t i = 0; i < positions.size(); ++i) csv.text(plan.axes[i].values[positions[i]]);
}

void add_figure_cell(CsvWriter& csv, FigureId figure, std::optional<double> value) {
  const MetricUnit unit = all_figures()[figure].unit;
  csv.number(value, unit == MetricUnit::bytes || unit == MetricUnit::bytes_per_second ? 0 : 6);
}

}  // namespace

void write_results_csv(std::ostream& out, const SweepPlan& plan, const Journal& journal) {
  std::vector<std::string> columns = point_columns(plan);
  columns.insert(columns.end(), {"seed", "outcome"});
  const std::size_t count = journal.figures();  // the table of an earlier release stays as it was
  for (FigureId id = 0; id < count; ++id) columns.emplace_back(all_figures()[id].key);
  columns.emplace_back("note");

  CsvWriter csv(out, columns);
  for (std::int64_t position = 0; position < journal.size(); ++position) {
    const std::int64_t run = journal.shard().run_at(position);
    const RunFigures figures = journal.read(run);
    add_point_cells(csv, plan, run / plan.seeds);
    csv.text(std::to_string(plan.seed_of(run))).text(name_of(figures.status));
    for (FigureId id = 0; id < count; ++id) add_figure_cell(csv, id, figures.values[id]);
    csv.text(figures.note).end_row();
  }
}

void write_points_csv(std::ostream& out, const SweepPlan& plan, const Journal& journal,
                      const std::vector<bool>& on_front) {
  std::vector<std::string> columns = point_columns(plan);
  columns.insert(columns.end(), {"outcome", "seeds_completed", "pareto"});
  for (FigureId id = 0; id < journal.figures(); ++id) {
    const std::string key(all_figures()[id].key);
    columns.insert(columns.end(), {key, key + "_ci95"});
  }
  columns.emplace_back("note");

  CsvWriter csv(out, columns);
  for (std::int64_t index = 0; index < plan.points(); ++index) {
    const PointResult point = read_point(plan, journal, index);
    add_point_cells(csv, plan, index);
    csv.text(name_of(point.status()))
        .integer(point.runs(RunStatus::completed))
        .integer(on_front[index] ? 1 : 0);
    for (FigureId id = 0; id < journal.figures(); ++id) {
      const std::optional<SeedMean>& estimate = point.figures[id];
      add_figure_cell(csv, id, estimate ? std::optional(estimate->mean) : std::nullopt);
      add_figure_cell(csv, id, estimate ? estimate->margin : std::nullopt);
    }
    csv.text(point.note).end_row();
  }
}

}  // namespace heapcast
