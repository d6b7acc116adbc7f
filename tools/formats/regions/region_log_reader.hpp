#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tools/formats/regions/region_frame.hpp"

namespace heapcast {

struct RegionLogLimits {
  Bytes file_size = gib(8);  ///< unpacked
  std::int64_t regions = 1 << 20;
  std::int64_t frames = 500'000;
};

using FrameCallback = std::function<void(const RegionFrame&)>;

/// Streams a region log, heapcast's or a JVM's, frame by frame, and returns warnings. There is at least
/// one frame; all have the same regions, and their times never decrease. The path "-" is standard input.
/// Throws InputError that names the line.
std::vector<std::string> read_region_log(const std::string& path, const FrameCallback& on_frame,
                                         const RegionLogLimits& limits = {});

}  // namespace heapcast
