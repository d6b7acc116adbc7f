#include "tools/analysis/fit/calibrate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/fit/rounding.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

// Beyond these, the run counts as not reproducing the log.
constexpr double collections_slack = 0.15;
constexpr double pause_total_slack = 0.2;

std::vector<std::string> misses_of(const Summary& run, const Calibration& calibration) {
  const Summary& logged = calibration.logged;
  const auto differs = [](double simulated, double real, double slack) {
    return std::abs(simulated - real) > slack * real;
  };
  std::vector<std::string> misses;
  if (run.outcome != Outcome::completed) misses.emplace_back("it runs out of memory");
  if (std::abs(run.collections - logged.collections) > 2 &&
      differs(static_cast<double>(run.collections), static_cast<double>(logged.collections),
              collections_slack)) {
    misses.push_back(fmt::format("{} collections against {}", run.collections, logged.collections));
  }
  if (tools_of(calibration.log.collector).collects_in_pauses &&
      differs(run.pause_total.real(), logged.pause_total.real(), pause_total_slack)) {
    misses.push_back(fmt::format("{} of pauses against {}", human_duration(run.pause_total),
                                 human_duration(logged.pause_total)));
  }
  if (std::abs(run.forced_full_gcs - logged.forced_full_gcs) > 1 &&
      std::min(run.forced_full_gcs, logged.forced_full_gcs) == 0) {
    misses.push_back(fmt::format("{} Full GCs against {}", run.forced_full_gcs, logged.forced_full_gcs));
  }
  return misses;
}

/// One run of a short log may miss by chance, so most of several have to.
void check_reproduction(Calibration& calibration) {
  const std::vector<std::string> misses = misses_of(calibration.reproduced, calibration);
  if (misses.empty()) return;
  const std::vector<Recording> runs = record_runs(calibration.scenario, calibration.logged.collections);
  const auto misses_too = [&](const Recording& run) { return !misses_of(run.summary, calibration).empty(); };
  if (2 * std::ranges::count_if(runs, misses_too) < std::ssize(runs)) return;
  calibration.misfit = fmt::format(
      "The simulation does not reproduce the log ({}), so trust its answers less. Check that the logged "
      "flags are complete.",
      join(misses, "; "));
  calibration.warnings.push_back(calibration.misfit);
}

}  // namespace

GcLog window_of(const GcLog& whole, const CalibrationOptions& options) {
  GcLog log = whole;
  if (!options.from && !options.to) return log;
  const Duration from = std::max(options.from.value_or(Duration()), whole.program_start);
  const Duration to = std::min(options.to.value_or(whole.end), whole.end);
  if (from >= to) {
    throw InputError(fmt::format("{}: --from and --to leave nothing; the log runs from {} to {}",
                                 join(whole.files, ", "), human_duration(whole.program_start),
                                 human_duration(whole.end)));
  }
  const auto outside = [&](const auto& record) { return record.start < from || record.end() > to; };
  std::erase_if(log.pauses, outside);
  std::erase_if(log.phases, outside);
  std::erase_if(log.cycles, outside);
  if (from > whole.program_start) log.from_jvm_start = false;
  if (to < whole.end) log.used_at_exit.reset();
  log.program_start = from;
  log.end = to;
  return log;
}

Calibration calibrate(const GcLog& log, const CalibrationOptions& options) {
  if (log.clock == LogClock::none) {
    throw InputError(fmt::format(
        "{}: its lines have no time, so it shows no allocation rate; log with the uptime decorator, "
        "as -Xlog:gc*:file=gc.log:uptime,level,tags does",
        join(log.files, ", ")));
  }
  Calibration calibration{.log = window_of(log, options)};
  if (calibration.log.pauses.empty() && !model_of(log.collector).events.pauses.empty()) {
    throw InputError(
        fmt::format("{}: too short to fit: it shows no collection; log a longer run", join(log.files, ", ")));
  }
  fit::find_launch(options, calibration);
  const Jvm jvm(calibration.scenario.jvm);
  calibration.logged = summarize_log(calibration.log, summary_context(jvm, 0).pause_goal);
  tools_of(log.collector).fit(options, calibration);
  for (const CollectorTools* other : all_collector_tools()) {
    if (other->model.kind() != log.collector) other->adapt_costs(calibration.scenario);
  }
  fit::round_figures(calibration.scenario);
  calibration.reproduced = summarize_run(calibration.scenario);
  calibration.warnings.insert(calibration.warnings.begin(), jvm.warnings().begin(), jvm.warnings().end());
  check_reproduction(calibration);
  return calibration;
}

}  // namespace heapcast
