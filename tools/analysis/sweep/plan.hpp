#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/scenario.hpp"
#include "tools/analysis/sweep/axis.hpp"

namespace heapcast {

/// Everything that decides the rows of a sweep. Points and runs count from 0, with the seed changing
/// fastest and the first axis slowest.
struct SweepPlan {
  Scenario scenario;
  std::vector<Axis> axes;
  int seeds = 1;                       ///< the scenario's, and those that follow it
  std::optional<std::int64_t> sample;  ///< so many points at random, in place of the whole grid

  double grid_size() const;
  std::int64_t points() const;
  std::int64_t runs() const { return points() * seeds; }

  /// In each axis's values.
  std::vector<std::size_t> positions(std::int64_t point) const;
  std::uint64_t seed_of(std::int64_t run) const;
  Scenario scenario_of(std::int64_t run) const;
};

/// Throws InputError for a plan past a limit, axes that overlap, or a heuristic that does not exist.
/// Returns what the JVM warns of at the ends of each axis.
std::vector<std::string> check_plan(const SweepPlan& plan);

/// A fixed share of the runs: one from each block of `count`, so that shards take about as long.
struct Shard {
  int number = 1;  ///< from 1
  int count = 1;

  bool operator==(const Shard&) const = default;
  /// The one of `count` shards that holds the run.
  static Shard holding(std::int64_t run, int count);
  /// How many of all `runs` are its own.
  std::int64_t size(std::int64_t runs) const;
  /// Its own runs by position, in rising order.
  std::int64_t run_at(std::int64_t position) const;
  std::int64_t position_of(std::int64_t run) const { return run / count; }
  /// "2/8"
  std::string text() const;
  /// "shard-2-of-8"
  std::string folder_name() const;
};

/// From K/N. Throws InputError.
Shard parse_shard(std::string_view text);

}  // namespace heapcast
