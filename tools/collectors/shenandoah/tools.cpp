#include <fmt/format.h>

#include "sim/core/input_error.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/collectors/shenandoah/diagnoses.hpp"
#include "tools/collectors/shenandoah/fit/costs.hpp"
#include "tools/collectors/shenandoah/fit/fit.hpp"
#include "tools/collectors/shenandoah/log_format.hpp"
#include "tools/collectors/shenandoah/log_writer.hpp"
#include "tools/support/text.hpp"

namespace heapcast::shenandoah {

namespace {

void refuse_generational(const GcLog& log) {
  if (log.header.shenandoah_mode != "generational") return;
  throw InputError(
      fmt::format("{}: this log is from generational Shenandoah, which is not modelled; record one "
                  "without -XX:ShenandoahGCMode=generational",
                  join(log.files, ", ")));
}

void follow_log(const GcLog& log, fit::LoggedFlags& flags) {
  const LogHeader& header = log.header;
  if (header.shenandoah_heuristics)
    flags.follow_text("ShenandoahGCHeuristics", *header.shenandoah_heuristics);
  if (header.shenandoah_mode) flags.follow_text("ShenandoahGCMode", *header.shenandoah_mode);
}

void fit_log(const CalibrationOptions& options, Calibration& calibration) {
  fit::assume_usual_barriers(calibration.scenario.costs.shenandoah);
  fit::fit_shenandoah(calibration.log, options, calibration.scenario);
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools shenandoah{
      .model = collector_named("shenandoah"),
      .log = log_format(),
      .make_log_writer = make_shenandoah_log_writer,
      .refuse_unfit_log = refuse_generational,
      .cpus_for_workers = [](int workers) { return 2 * workers; },
      .follow_log = follow_log,
      .fit = fit_log,
      .adapt_costs = [](Scenario& scenario) { fit::derive_shenandoah_costs(scenario.costs); },
      .diagnoses = diagnoses(),
      .headline = "degenerated_gcs stall_total cycle_time",
  };
  return shenandoah;
}

}  // namespace heapcast::shenandoah
