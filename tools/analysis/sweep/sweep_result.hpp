#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/sweep/axis.hpp"
#include "tools/analysis/sweep/requirement.hpp"

namespace heapcast {

/// Over the seeds of a point that ran to their end.
struct SeedMean {
  double mean = 0;
  std::optional<double> margin;  ///< half the width of the mean's 95% confidence interval; needs two seeds
  std::optional<double> shown_margin;  ///< likewise for the 80% interval, which the text and the page show
};

struct PointResult {
  std::int64_t number = 0;             ///< from 1, as in the CSV files
  std::vector<std::size_t> positions;  ///< in each axis's values
  std::string flags;                   ///< all of the JVM's, ready to paste
  std::array<int, run_status_count> runs_by_status{};
  std::string note;                              ///< why a run was refused or failed
  std::vector<std::optional<SeedMean>> figures;  ///< by FigureId; none if no seed completed
  bool on_front = false;

  int runs(RunStatus status) const { return runs_by_status.at(static_cast<std::size_t>(status)); }
  /// The worst of its seeds.
  RunStatus status() const {
    std::size_t worst = run_status_count - 1;
    while (worst > 0 && runs_by_status.at(worst) == 0) --worst;
    return static_cast<RunStatus>(worst);
  }
};

/// How much of a figure's variance from point to point each axis explains alone, from 0 to 1.
struct AxisEffects {
  FigureId figure = 0;
  std::vector<double> by_axis;
  double unexplained = 0;  ///< axes acting together, and noise
};

/// A finished sweep.
struct SweepResult {
  /// Beyond this many, `points` is a random choice, with the best points and the front added.
  static constexpr std::int64_t most_points_kept = 2000;

  std::string scenario;  ///< its name
  std::vector<Axis> axes;
  int seeds = 1;
  bool sampled = false;  ///< the points are a random sample of the grid
  Goal goal;

  std::int64_t point_count = 0;
  std::array<std::int64_t, run_status_count> points_by_status{};
  std::int64_t points_meeting_goal = 0;  ///< completed, with means that meet the requirements
  std::vector<PointResult> points;       ///< by number

  /// Positions in `points` of the best few that meet the goal, the best first.
  std::vector<std::size_t> best;
  /// Heap, pause and GC CPU.
  std::array<FigureId, 3> front_figures{};
  /// The completed points that no other beats in all three; they may be more than `front` holds.
  std::int64_t front_size = 0;
  /// Positions in `points`, by rising heap.
  std::vector<std::size_t> front;
  /// For the figure to minimize and a few others; empty if there are too few points to tell.
  std::vector<AxisEffects> effects;
};

}  // namespace heapcast
