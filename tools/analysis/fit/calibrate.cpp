#include "tools/analysis/fit/calibrate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/fatal_end.hpp"
#include "tools/analysis/fit/joint_fit.hpp"
#include "tools/analysis/fit/live_facts.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/fit/recorded_facts.hpp"
#include "tools/analysis/fit/reproduction.hpp"
#include "tools/analysis/fit/rounding.hpp"
#include "tools/analysis/fit/simulation_cost.hpp"
#include "tools/analysis/fit/starvation.hpp"
#include "tools/analysis/fit/unseen_traits.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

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
  std::erase_if(log.stalls, outside);
  if (from > whole.program_start) log.from_jvm_start = false;
  if (to < whole.end) log.used_at_exit.reset();
  log.program_start = from;
  log.end = to;
  return log;
}

namespace {

/// Cuts a long log down to its end. The JVM has been found from all of it.
void shorten_log(const CalibrationOptions& options, Calibration& calibration) {
  if (!options.most_regions) return;
  const double regions = fit::regions_to_simulate(calibration.log, Jvm(calibration.scenario.jvm));
  if (regions <= *options.most_regions) return;
  constexpr std::size_t fewest_pauses_kept = 60;
  const GcLog& log = calibration.log;
  if (log.pauses.size() <= fewest_pauses_kept) return;
  const auto kept = std::max(
      fewest_pauses_kept,
      static_cast<std::size_t>(static_cast<double>(log.pauses.size()) * *options.most_regions / regions));
  calibration.log = window_of(log, {.from = log.pauses[log.pauses.size() - kept].start});
  calibration.scenario.fit.notes.push_back(
      fmt::format("To answer quickly, heapcast used only the last {} of the log.",
                  human_duration(calibration.log.elapsed())));
}

}  // namespace

Calibration calibrate(const GcLog& log, const CalibrationOptions& given) {
  if (log.clock == LogClock::none) {
    throw InputError(
        fmt::format("{}: its lines have no timestamps, so it shows no allocation rate; log with the uptime "
                    "decorator, as -Xlog:gc*:file=gc.log:uptime,level,tags does",
                    join(log.files, ", ")));
  }
  Calibration calibration{.log = window_of(log, given)};
  if (calibration.log.pauses.empty() && calibration.log.cycles.empty() &&
      !model_of(log.collector).events.pauses.empty()) {
    throw InputError(
        fmt::format("{}: too short to fit: it shows no collection; log a longer run", join(log.files, ", ")));
  }
  CalibrationOptions options = fit::with_recorded_flags(given, calibration);
  fit::find_launch(options, calibration);
  options = fit::with_recorded_facts(std::move(options), calibration);
  fit::note_live_trend(fit::live_trend_of(calibration.log), calibration.scenario.fit);
  shorten_log(options, calibration);
  const Jvm jvm(calibration.scenario.jvm);
  calibration.logged = summarize_log(calibration.log, summary_context(jvm, 0).pause_goal);
  tools_of(calibration.log.collector).fit(fit::with_header_flags(options, log), calibration);
  for (const CollectorTools* other : all_collector_tools()) {
    if (other->model.kind() != calibration.log.collector) other->adapt_costs(calibration.scenario);
  }
  fit::add_unseen_traits(calibration.scenario);
  fit::fit_jointly(options, calibration);
  fit::separate_starvation(calibration);
  fit::round_figures(calibration.scenario);
  fit::add_failed_allocation(calibration.log, calibration.scenario);
  calibration.warnings.insert(calibration.warnings.begin(), jvm.warnings().begin(), jvm.warnings().end());
  calibration.unchecked = options.skips_check;
  if (!options.skips_check) fit::check_reproduction(calibration);
  fit::adopt_recorded_limits(options, calibration);
  calibration.scenario.fit.misfit = calibration.misfit;
  return calibration;
}

}  // namespace heapcast
