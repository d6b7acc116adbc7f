#include "tools/analysis/diagnosis/log_diagnosis.hpp"

#include <algorithm>

#include "models/jvm/causes.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/diagnosis/advice.hpp"
#include "tools/analysis/diagnosis/findings.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/fit/fatal_end.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/fit/simulation_cost.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

using html::Finding;

constexpr double regions_fitted_for_advice = 150e3;  // a second or two of fitting
constexpr double regions_in_a_trial = 500e3;
constexpr double share_kept_after_finding = 0.02;  // of the log

JvmLaunch launch_shown_by(const GcLog& log, const CalibrationOptions& options) {
  try {
    return fit::launch_of(log, options);
  } catch (const InputError&) {
    if (options.flags) throw;
  }
  // A log that is too bare for a fit still has its symptoms.
  const CollectorModel& collector = model_of(log.collector);
  const Bytes committed = summarize_log(log).peak_committed.value_or(Bytes());
  const Bytes heap = std::clamp(log.header.max_heap.value_or(committed), mib(64), gib(1024));
  return {.flags = add_flags(flag_word(collector.flags.selector.name, "true"),
                             flag_word("Xmx", format_size(heap)))};
}

bool has_flags(const Finding& finding) {
  return !finding.flags.empty();
}

void withdraw_flags(std::vector<Finding>& findings, const std::string& reason) {
  for (Finding& finding : findings) {
    if (has_flags(finding)) finding.effect = reason;
    finding.flags.clear();
  }
}

/// Of a long log, the stretch that leads up to the gravest finding.
Calibration fit_for_advice(const GcLog& log, CalibrationOptions options, const LogDiagnosis& diagnosis) {
  options.most_regions = regions_fitted_for_advice;
  const bool is_long = fit::regions_to_simulate(log, Jvm(diagnosis.launch)) > regions_fitted_for_advice;
  const auto gravest = std::ranges::find_if(diagnosis.findings, has_flags);
  if (is_long && gravest != diagnosis.findings.end() && gravest->time)
    options.to = *gravest->time + log.elapsed() * share_kept_after_finding;
  return calibrate(log, options);
}

/// In its steady state, or as near to that as a few seconds of simulation get.
Scenario run_for_advice(const Calibration& calibration) {
  const Scenario& fitted = calibration.scenario;
  const auto length = [](const Scenario& scenario) {
    return length_of(std::get<StatisticalSpec>(scenario.workload));
  };
  const double passes = regions_in_a_trial / (fit::regions_to_simulate(calibration.log, Jvm(fitted.jvm)) + 1);
  if (passes <= 1) return fitted;
  const Scenario steady = in_steady_state(fitted);
  return length(steady) <= length(fitted) * passes ? steady : continued(fitted, length(fitted) * passes);
}

void follow_up(const Calibration& calibration, int jobs, LogDiagnosis& diagnosis) {
  const Scenario& fitted = calibration.scenario;
  if (!fitted.fit.misfit.empty()) {
    withdraw_flags(diagnosis.findings,
                   "No flag is suggested, because the simulation does not reproduce this log.");
  } else if (!diagnosis.live.leaks()) {
    const Scenario longer = run_for_advice(calibration);
    try_advice(longer, diagnose_run(longer), diagnosis.findings);
  }
  if (!diagnosis.live.leaks() || diagnosis.summary.outcome != Outcome::completed) return;
  diagnosis.outlook = foresee_leak(fitted, jobs);
  diagnosis.findings.front().evidence += " " + diagnosis.outlook->in_words();
}

}  // namespace

LogDiagnosis diagnose_log(const GcLog& log, const CalibrationOptions& options, bool may_simulate) {
  LogDiagnosis diagnosis{.launch = launch_shown_by(log, options)};
  const Jvm jvm(diagnosis.launch);
  html::EvidenceObserver observer(jvm);
  observer.on_start({.region_size = log.header.region_size.value_or(model_of(jvm).region_size(jvm))});
  replay_log(log, observer);
  observer.end_log(log);
  const html::Evidence& evidence = observer.evidence();

  Summary& summary = diagnosis.summary = summarize_log(log, model_of(jvm).pause_goal(jvm));
  if (fit::ends_out_of_memory(log)) summary.outcome = Outcome::out_of_memory;
  summary.out_of_metaspace = !log.pauses.empty() && log.pauses.back().cause == cause::metadata_last_resort &&
                             jvm.given("MaxMetaspaceSize");
  if (evidence.young.promoted.positive()) summary.promoted = evidence.young.promoted;
  diagnosis.live = evidence.live;
  diagnosis.findings = html::make_findings(jvm, summary, evidence);

  const auto needs_advice = [](const Finding& finding) {
    return has_flags(finding) && finding.severity != html::Severity::note;
  };
  if (!diagnosis.live.leaks() && std::ranges::none_of(diagnosis.findings, needs_advice)) {
    withdraw_flags(diagnosis.findings, "Run heapcast tune to search for better flags.");
    return diagnosis;
  }
  if (!may_simulate) {
    withdraw_flags(diagnosis.findings, "No flag was tried, because nothing was simulated.");
    return diagnosis;
  }
  try {
    follow_up(fit_for_advice(log, options, diagnosis), options.jobs, diagnosis);
  } catch (const InputError& error) {
    withdraw_flags(diagnosis.findings, std::string("No flag could be tried: ") + error.what() + ".");
  }
  return diagnosis;
}

}  // namespace heapcast
