#pragma once

#include <cstddef>
#include <cstdint>

namespace heapcast {

constexpr std::size_t most_axes = 16;
constexpr std::size_t most_axis_values = 10'000;
constexpr int most_seeds = 10'000;
/// Points times seeds.
constexpr std::int64_t most_sweep_runs = 2'000'000;
/// Of a grid that is only sampled.
constexpr double most_grid_points = 1e12;
constexpr int most_shards = 10'000;
constexpr int most_jobs = 1024;

}  // namespace heapcast
