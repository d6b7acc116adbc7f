#include "tools/analysis/sweep/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/scenario_warnings.hpp"
#include "models/simulate.hpp"
#include "sim/core/input_error.hpp"
#include "sim/core/random.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

std::string grid_count_text(double count) {
  return count < 1e18 ? human_count(static_cast<std::int64_t>(count)) : fmt::format("{:.3g}", count);
}

void check_plan_size(const SweepPlan& plan) {
  if (plan.axes.size() > most_axes) {
    throw InputError(fmt::format("there are {} axes, and the limit is {}", plan.axes.size(), most_axes));
  }
  const double grid = plan.grid_size();
  const double points = plan.sample ? std::min(grid, static_cast<double>(*plan.sample)) : grid;
  if (points * plan.seeds > most_sweep_runs) {
    throw InputError(fmt::format(
        "the sweep has {} points and {} runs, and the limit is {} runs; use fewer values or seeds, or choose "
        "points at random with --sample N",
        grid_count_text(points), grid_count_text(points * plan.seeds), human_count(most_sweep_runs)));
  }
  if (grid > most_grid_points) {
    throw InputError(fmt::format("the grid has {} points, and the limit for a sample is {}; use fewer values",
                                 grid_count_text(grid), grid_count_text(most_grid_points)));
  }
}

void check_axis_pair(const Axis& earlier, const Axis& later) {
  if (axes_overlap(earlier, later)) {
    throw InputError(fmt::format("the axes {} and {} set the same thing; give all values in one",
                                 earlier.name, later.name));
  }
  if (axis_key(earlier).starts_with(axis_key(later) + ".")) {
    throw InputError(fmt::format("the axis {} would undo {}; give it first", later.name, earlier.name));
  }
}

/// The first point, but for one axis.
Scenario scenario_along_axis(const SweepPlan& plan, std::size_t axis, std::size_t position) {
  std::vector<std::size_t> positions(plan.axes.size());
  if (axis < positions.size()) positions[axis] = position;
  Scenario scenario = plan.scenario;
  apply_axes(plan.axes, positions, scenario);
  return scenario;
}

/// Heuristics are looked up when a run is set up, so this starts one and stops it at once.
void check_heuristics_exist(const Scenario& scenario) {
  struct Started {};
  struct StopAtStart : Observer {
    void on_start(const RunStart& /*start*/) override { throw Started(); }
  } stop;
  try {
    simulate(scenario, {&stop});
  } catch (const Started&) {
    return;
  } catch (const std::exception& error) {
    // Any other fault belongs to this point alone, and will be its row.
    if (std::string_view(error.what()).starts_with("heuristics.")) throw;
  }
}

void add_jvm_warnings(const Scenario& scenario, std::vector<std::string>& warnings) {
  try {
    const Jvm jvm(scenario.jvm);
    for (const std::string& warning : warnings_of(scenario, jvm)) {
      if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) warnings.push_back(warning);
    }
  } catch (const InputError&) {
    return;  // its row will say so
  }
}

/// By how many places the shards are turned in this block of runs.
std::int64_t shard_rotation(std::int64_t block, int count) {
  return static_cast<std::int64_t>(mix(0, block) % static_cast<std::uint64_t>(count));
}

}  // namespace

double SweepPlan::grid_size() const {
  double size = 1;
  for (const Axis& axis : axes) size *= static_cast<double>(axis.values.size());
  return size;
}

std::int64_t SweepPlan::points() const {
  const auto grid = static_cast<std::int64_t>(grid_size());
  return std::min(grid, sample.value_or(grid));
}

std::vector<std::size_t> SweepPlan::positions(std::int64_t point) const {
  // A sample takes one point from each of so many equal blocks of the grid: none twice, none stored.
  const auto grid = static_cast<std::int64_t>(grid_size());
  const std::int64_t first = grid * point / points();
  const std::int64_t next = grid * (point + 1) / points();
  std::uint64_t cell = first + mix(scenario.seed, point) % static_cast<std::uint64_t>(next - first);

  std::vector<std::size_t> places(axes.size());
  for (std::size_t i = axes.size(); i-- > 0;) {
    places[i] = cell % axes[i].values.size();
    cell /= axes[i].values.size();
  }
  return places;
}

std::uint64_t SweepPlan::seed_of(std::int64_t run) const {
  return scenario.seed + static_cast<std::uint64_t>(run % seeds);
}

Scenario SweepPlan::scenario_of(std::int64_t run) const {
  Scenario varied = scenario;
  apply_axes(axes, positions(run / seeds), varied);
  varied.seed = seed_of(run);
  return varied;
}

std::vector<std::string> check_plan(const SweepPlan& plan) {
  check_plan_size(plan);
  const Scenario first = scenario_along_axis(plan, 0, 0);
  check_heuristics_exist(first);
  std::vector<std::string> warnings;
  add_jvm_warnings(first, warnings);
  for (std::size_t i = 0; i < plan.axes.size(); ++i) {
    const Axis& axis = plan.axes[i];
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      check_axis_pair(plan.axes[earlier], axis);
    }
    add_jvm_warnings(scenario_along_axis(plan, i, axis.values.size() - 1), warnings);
    if (!axis_key(axis).starts_with("heuristics.")) continue;
    for (std::size_t position = 1; position < axis.values.size(); ++position) {
      check_heuristics_exist(scenario_along_axis(plan, i, position));
    }
  }
  return warnings;
}

Shard Shard::holding(std::int64_t run, int count) {
  return {static_cast<int>((run + count - shard_rotation(run / count, count)) % count) + 1, count};
}

std::int64_t Shard::size(std::int64_t runs) const {
  const std::int64_t whole_blocks = runs / count;
  return whole_blocks + (run_at(whole_blocks) < runs ? 1 : 0);
}

std::int64_t Shard::run_at(std::int64_t position) const {
  return position * count + (number - 1 + shard_rotation(position, count)) % count;
}

std::string Shard::text() const {
  return fmt::format("{}/{}", number, count);
}

std::string Shard::folder_name() const {
  return fmt::format("shard-{}-of-{}", number, count);
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() == 2) {
    const std::int64_t number = parse_integer(parts[0]);
    const std::int64_t count = parse_integer(parts[1]);
    if (number >= 1 && number <= count && count <= most_shards) {
      return {static_cast<int>(number), static_cast<int>(count)};
    }
  }
  throw InputError(fmt::format("{} is not a shard; write K/N, with K from 1 to N and N at most {}",
                               quote(text), most_shards));
}

}  // namespace heapcast
