#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/analysis/diagnosis/log_diagnosis.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::html {
namespace {

Json logged_trace_json(const GcLog& log, const LiveTrend& live) {
  RunTrace trace;
  trace.heap.on_start({.region_size = log.header.region_size.value_or(mib(1))});
  for (Observer* part : trace.observers()) replay_log(log, *part);
  Json json = trace_json(trace, log.program_start, std::max(log.end, log.program_start + milliseconds(1)));
  for (const LiveReading& reading : live.readings)
    json["live"].push_back({seconds_json(reading.time), reading.live.count()});
  return json;
}

}  // namespace

std::string log_page(const GcLog& log, const LogDiagnosis& diagnosis) {
  const std::vector<Finding>& findings = diagnosis.findings;
  const bool troubled = !findings.empty() && findings.front().severity != Severity::note;
  Json data{{"flags", join_flags(diagnosis.launch.flags)},
            {"answer",
             {troubled ? findings.front().title + "." : "The log shows no sign of trouble.",
              diagnosis.live.in_words()}},
            {"summary", summary_json(diagnosis.summary)},
            {"findings", findings_json(findings)},
            {"trace", logged_trace_json(log, diagnosis.live)},
            {"pause_names", pause_names_json(log.collector)},
            {"film", film_json({}, 0, false)},
            {"survival", {{"by_age", Json::array()}, {"over_time", Json::array()}, {"kept", Json::array()}}},
            {"flame", {{"measures", Json::array()}, {"frames", Json::array()}}}};
  for (const Metric& metric : all_metrics())
    data["figures"].push_back(figure_json(metric.key, metric.label, metric.unit));
  return render_page(
      {"run", log.files.empty() ? "A GC log" : file_name_of(log.files.front()),
       fmt::format("A real run of {}, {} long", model_of(log.collector).title, human_duration(log.elapsed())),
       log.warnings},
      std::move(data));
}

}  // namespace heapcast::html
