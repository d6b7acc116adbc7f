#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/dev/fuzz/targets.hpp"
#include "tools/formats/regions/region_log_writer.hpp"
#include "tools/report/text/inspection.hpp"
#include "tools/report/text/region_picture.hpp"

namespace heapcast::fuzz {

void try_gc_log(const std::string& input) {
  const std::vector<GcLog> runs = read_gc_runs({file_holding(input)});
  for (const GcLog& run : runs) require(run.elapsed() >= Duration(), "a run does not end before it begins");
  inspection_text(runs, longest_run(runs));
  inspection_json(runs, longest_run(runs));
}

void try_region_log(const std::string& input) {
  const RegionTrace trace = read_region_trace(file_holding(input));
  region_picture(trace);
  region_trace_json(trace);
  const auto compare = [&](const RegionFrame& frame) {
    require(frame.regions == trace.chosen.regions, "a written frame reads back the same");
  };
  require(accepts([&] { read_region_log(file_holding(frame_text(trace.chosen)), compare); }),
          "a written frame can be read");
}

}  // namespace heapcast::fuzz
