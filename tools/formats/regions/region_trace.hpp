#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/formats/regions/region_kinds.hpp"

namespace heapcast {

/// A region log, cut down to what a view of it needs.
struct RegionTrace {
  std::vector<FrameTotals> totals;  ///< of every frame; never empty
  std::vector<RegionFrame> frames;  ///< thinned; never empty
  RegionFrame chosen;               ///< the frame to show region by region
  std::vector<std::string> warnings;
};

struct TraceChoice {
  Duration from;
  Duration to = Duration::unlimited();
  /// Chooses the last frame at or before this time. Without it, the frame with the most in use is chosen,
  /// of those that show a collection set if any does.
  std::optional<Duration> at;
};

/// Throws InputError for a bad file, or if no frame lies between `from` and `to`.
RegionTrace read_region_trace(const std::string& path, const TraceChoice& choice = {});

/// The layout, the totals of every frame, and each region of the chosen one.
std::string region_trace_json(const RegionTrace& trace);

}  // namespace heapcast
