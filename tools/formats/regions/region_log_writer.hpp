#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

#include "tools/formats/regions/region_log_reader.hpp"

namespace heapcast {

/// Between the snapshots of a thinned trace, before thinning.
constexpr Duration default_region_interval = milliseconds(40);  // HotSpot's shortest, by default

/// The two lines of a snapshot, in protocol 2.
std::string frame_text(const RegionFrame& frame);

/// Writes regions.log. With an interval, it holds every change of phase and a snapshot that often (or
/// for zero, none) in between, and a run that would pass `limits` throws InputError. Without one, a long
/// run is thinned to a few megabytes.
std::unique_ptr<Observer> make_region_log_writer(std::ostream& out, std::optional<Duration> interval,
                                                 const RegionLogLimits& limits = {});

}  // namespace heapcast
