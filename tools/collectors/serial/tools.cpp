
#include "models/collectors/serial/costs.hpp"
#include "models/collectors/serial/heuristics.hpp"
#include "tools/collectors/parts/generations/diagnoses.hpp"
#include "tools/collectors/parts/generations/fit.hpp"
#include "tools/collectors/parts/generations/flag_clues.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/collectors/serial/log.hpp"
#include "tools/collectors/serial/recording.hpp"

namespace heapcast::serial {

namespace {

constexpr int survivor_parts = 10;  // by HotSpot's SurvivorRatio

void follow_log(const GcLog& log, fit::LoggedFlags& flags) {
  generations::follow_generations(log, survivor_parts, flags);
}

void fit_log(const CalibrationOptions& options, Calibration& calibration) {
  const Jvm jvm(calibration.scenario.jvm);
  const auto most_dead_space = [rule = DeadSpace(jvm), bounds = generations::bounds_of(jvm, space_alignment)](
                                   const PauseRecord& pause, std::int64_t number) {
    const Bytes old =
        pause.capacities ? pause.capacities->before.old : std::min(bounds.old.most, pause.heap->committed);
    return rule.allowance(std::max<std::int64_t>(number, 1), old);
  };
  const double walk_factor = generations::fit_generations(
      options, {.costs = SerialCosts(), .most_dead_space = most_dead_space, .logs_ages = true}, calibration);
  Duration& walk = calibration.scenario.plug_ins.get<SerialCosts>().full_gc_walk_per_gib;
  walk = walk * walk_factor;
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools serial{
      .model = collector_named("serial"),
      .log = log_format(),
      .make_log_writer = make_log_writer,
      .make_recording_reader = make_recording_reader,
      .follow_log = follow_log,
      .fit = fit_log,
      .priors =
          {
#include "tools/collectors/serial/fit/priors.inc"
          },
      .telling_changes = generations::telling_sizes,
      .collects_in_pauses = true,
      .diagnoses = generations::diagnoses(),
      .headline = "collection_pause_p90",
      .committed_after =
          [](const PauseRecord& pause) { return generations::committed_after(pause, survivor_parts); },
  };
  return serial;
}

}  // namespace heapcast::serial
