#pragma once

#include <cstddef>

#include "sim/core/units.hpp"

// What scenarios and the command line accept. Each limit lies well above what real users bring.
namespace heapcast {

constexpr int oldest_jdk_taken = 8;
constexpr int newest_jdk_taken = 99;
constexpr int most_cpus_taken = 4096;
constexpr Bytes least_memory_taken = mib(8);
constexpr Bytes most_memory_taken = gib(64 * 1024);

constexpr Bytes largest_yaml_file = mib(2);
constexpr std::size_t deepest_yaml_nesting = 32;
/// Keys and values, with every alias counted as a copy.
constexpr std::size_t most_yaml_nodes = 500'000;
constexpr std::size_t most_populations = 1000;
constexpr std::size_t most_phases = 10'000;
constexpr double most_cards_per_mib = 1e6;
constexpr Duration longest_program = seconds(366 * 86400);

}  // namespace heapcast
