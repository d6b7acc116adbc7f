#pragma once

#include <cstddef>

#include "sim/core/units.hpp"

// What the reader of Flight Recorder files accepts. Each limit lies well above what a JVM writes.
namespace heapcast::jfr {

/// A chunk is held in memory whole. HotSpot starts a new one after about 12 MB.
constexpr Bytes largest_chunk = gib(1);
constexpr Bytes largest_metadata = mib(16);
constexpr std::size_t most_constants = 20'000'000;  ///< in one chunk
constexpr std::size_t most_samples = 50'000'000;    ///< of allocation
constexpr std::size_t most_frames = 200'000'000;    ///< in their distinct stacks
constexpr int deepest_nesting = 32;
/// Constants refer to each other, so that a small file could otherwise ask for any amount of work.
constexpr int most_steps_per_byte = 64;
/// Larger amounts and times are read as these, so that they can be added up.
constexpr Bytes largest_amount = gib(64 * 1024);
constexpr Duration longest_time = seconds(20.0 * 365 * 24 * 3600);

}  // namespace heapcast::jfr
