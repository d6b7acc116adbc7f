#pragma once

#include <string_view>
#include <vector>

#include "tools/analysis/diagnosis/findings.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/formats/regions/region_frame.hpp"
#include "tools/report/html/flame_tree.hpp"
#include "tools/report/html/page.hpp"
#include "tools/report/html/run_trace.hpp"

// The parts that several kinds of page hold, as the types of web/data.d.ts.
namespace heapcast::html {

/// To the microsecond, which keeps the text short.
double seconds_json(Duration time);
double ms_json(Duration time);
/// To five digits.
double share_json(double share);

/// Without its folders, since a page gets passed on.
std::string file_name_of(std::string_view path);

Json figure_json(std::string_view key, std::string_view label, MetricUnit unit);
Json findings_json(const std::vector<Finding>& findings);
Json flame_json(const FlameTree& tree);
/// The collector's own names for kinds of pause, such as "Mark Start".
Json pause_names_json(CollectorKind collector);
Json sizes_json(const Thinner<Bytes>& sizes);
Json trace_json(const RunTrace& trace, Duration start, Duration end);

/// How many frames of a heap a page takes.
std::size_t most_frames_of(std::size_t regions);
/// Thins the frames further if they do not pack into the room that a page has for them.
Json film_json(const std::vector<RegionFrame>& frames, std::size_t frames_offered, bool generational);

}  // namespace heapcast::html
