#include <fmt/format.h>

#include <cmath>

#include "models/collectors/shenandoah/generational/rules.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/collectors/shenandoah/diagnoses.hpp"
#include "tools/collectors/shenandoah/fit/costs.hpp"
#include "tools/collectors/shenandoah/fit/fit.hpp"
#include "tools/collectors/shenandoah/fit/history.hpp"
#include "tools/collectors/shenandoah/log_format.hpp"
#include "tools/collectors/shenandoah/log_writer.hpp"
#include "tools/collectors/shenandoah/recording.hpp"
#include "tools/support/text.hpp"

namespace heapcast::shenandoah {

namespace {

void follow_region_size(Bytes shown, bool large_pages, fit::LoggedFlags& flags) {
  const Jvm jvm(flags.launch());
  if (shown > jvm.size("ShenandoahMaxRegionSize"))
    flags.follow_size("ShenandoahMaxRegionSize", "ShenandoahMaxRegionSize", shown);
  // A region is at least one page. As a lower bound, that still lets a larger heap have larger regions.
  if (large_pages && shown > jvm.size("ShenandoahRegionSize") && !jvm.given("ShenandoahRegionSize"))
    flags.follow_size("ShenandoahMinRegionSize", "ShenandoahMinRegionSize", shown);
  flags.follow_size("ShenandoahRegionSize", "ShenandoahRegionSize", shown);
}

void follow_object_limits(const LogHeader& header, fit::LoggedFlags& flags) {
  if (!header.humongous_threshold || header.region_size <= Bytes()) return;
  const Jvm jvm(flags.launch());
  if (jvm.has("ShenandoahHumongousThreshold")) {
    flags.follow_count("ShenandoahHumongousThreshold",
                       std::llround(100 * (*header.humongous_threshold / *header.region_size)));
  }
  // Rigid buffers take at most an eighth of a region, which a threshold below that hides.
  if (jvm.has("ShenandoahElasticTLAB") && header.largest_tlab &&
      *header.humongous_threshold > *header.region_size / 8) {
    flags.follow("ShenandoahElasticTLAB", *header.largest_tlab > *header.region_size / 8);
  }
}

void follow_log(const GcLog& log, fit::LoggedFlags& flags) {
  const LogHeader& header = log.header;
  if (header.region_size > Bytes())
    follow_region_size(*header.region_size, header.large_pages.value_or(false), flags);
  follow_object_limits(header, flags);
  if (header.soft_max_heap > Bytes())
    flags.follow_size("SoftMaxHeapSize", "SoftMaxHeapSize", *header.soft_max_heap);
  if (header.concurrent_class_unloading)
    flags.follow("ClassUnloadingWithConcurrentMark", *header.concurrent_class_unloading);
  if (header.shenandoah_heuristics)
    flags.follow_text("ShenandoahGCHeuristics", *header.shenandoah_heuristics);
  if (header.shenandoah_mode) flags.follow_text("ShenandoahGCMode", *header.shenandoah_mode);
  const Jvm jvm(flags.launch());
  if (header.max_young && is_generational(jvm) &&
      *header.max_young != GenerationalSettings(jvm).largest_young)
    flags.follow_size("MaxNewSize", "MaxNewSize", *header.max_young);
}

/// The heap after a cycle also holds all that was allocated during it.
std::vector<LiveReading> live_readings(const GcLog& log) {
  std::vector<LiveReading> readings;
  for (const fit::ShenandoahCollection& each :
       fit::shenandoah_history(log, log.header.max_heap.value_or(Bytes()))) {
    if (each.live_is_measured && (!each.young_only || each.old_marking.positive()))
      readings.push_back({each.start, each.allocated_by_start, each.live});
  }
  return readings;
}

Duration pacing_stalls(const GcLog& log) {
  Duration total;
  if (log.pauses.empty()) return total;
  // A window of a log keeps the figures of all its collections.
  for (const ShenandoahFigures& figures : log.shenandoah) {
    if (figures.id >= log.pauses.front().id && figures.id <= log.pauses.back().id)
      total += figures.longest_pacing_stalls;
  }
  return total;
}

void fit_log(const CalibrationOptions& options, Calibration& calibration) {
  fit::assume_usual_barriers(calibration.scenario.costs.shenandoah);
  fit::fit_shenandoah(calibration.log, options, calibration.scenario);
  fit::derive_root_costs(calibration.scenario);
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools shenandoah{
      .model = collector_named("shenandoah"),
      .log = log_format(),
      .make_log_writer = make_shenandoah_log_writer,
      .make_recording_reader = make_recording_reader,
      .cpus_for_workers = [](int workers) { return 2 * workers; },
      .follow_log = follow_log,
      .fit = fit_log,
      .priors =
          {
#include "tools/collectors/shenandoah/fit/priors.inc"
          },
      .adapt_costs =
          [](Scenario& scenario) {
            fit::derive_shenandoah_costs(scenario.costs);
            fit::derive_class_costs(scenario);
          },
      .diagnoses = diagnoses(),
      .headline = "degenerated_gcs stall_total cycle_time",
      .live_readings = live_readings,
      .summed_stalls = pacing_stalls,
  };
  return shenandoah;
}

}  // namespace heapcast::shenandoah
