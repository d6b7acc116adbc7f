#include "sim/core/input_error.hpp"
#include "tools/collectors/epsilon/log.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/text.hpp"

namespace heapcast::epsilon {

namespace {

/// The log shows when the program allocated, and nothing else.
void fit_log(const CalibrationOptions& /*options*/, Calibration& calibration) {
  const GcLog& log = calibration.log;
  HeapReports reports = log.plug_ins.get<HeapReports>();
  if (log.used_at_exit) reports.push_back({log.end, *log.used_at_exit});

  StatisticalSpec program;
  HeapReport last{log.program_start};
  for (const HeapReport& report : reports) {
    if (report.time <= log.program_start) last.used = report.used;
    if (report.time <= last.time || report.time > log.end) continue;
    const Duration time = report.time - last.time;
    program.phases.push_back(
        {.duration = time, .allocation_rate = std::max(report.used - last.used, Bytes()) / time});
    last = report;
  }
  if (program.phases.empty())
    throw InputError(join(log.files, ", ") + ": too short to fit: it never shows the heap; log a longer run");

  calibration.scenario.workload = program;
  calibration.scenario.fit.notes.emplace_back(
      "Epsilon never collects, so its log shows neither the live set nor what GC costs. heapcast assumes "
      "that nothing survives, which makes any other collector look far too good. Log a run under that "
      "collector instead.");
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools epsilon{
      .model = collector_named("epsilon"),
      .log = log_format(),
      .make_log_writer = make_log_writer,
      .fit = fit_log,
  };
  return epsilon;
}

}  // namespace heapcast::epsilon
