#include "tools/collectors/cms/cycles.hpp"
#include "tools/collectors/cms/log.hpp"
#include "tools/collectors/parts/generations/fit.hpp"
#include "tools/collectors/parts/generations/flag_clues.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::cms {

namespace {

constexpr int usual_survivor_parts = 10;  // by HotSpot's SurvivorRatio

void replay_cycles(const GcLog& log, Scenario& scenario) {
  scenario.plug_ins.get<LoggedCycles>() = cycles_in(log);
}

void fit_cms_log(const CalibrationOptions& options, Calibration& calibration) {
  generations::fit_generations(
      options,
      {.costs = own_costs(),
       .most_dead_space = [](const PauseRecord&, std::int64_t) { return Bytes(); },
       .add_thresholds = [&](fit::History& history) { note_sweeps(calibration.log, history); },
       .logs_ages = true},
      calibration);
  replay_cycles(calibration.log, calibration.scenario);
  calibration.scenario.fit.notes.emplace_back(
      "CMS is not simulated: its cycles are replayed as the log shows them, without fragmentation or their "
      "CPU time. You can ask what other collectors would do, but not about other CMS flags.");
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools cms{
      .model = collector_named("cms"),
      .log = log_format(),
      .make_log_writer = make_log_writer,
      .follow_log =
          [](const GcLog& log, fit::LoggedFlags& flags) {
            generations::follow_generations(log, usual_survivor_parts, flags);
          },
      .fit = fit_cms_log,
      .collects_in_pauses = true,
      .headline = "collection_pause_p90",
      .committed_after =
          [](const PauseRecord& pause) { return generations::committed_after(pause, usual_survivor_parts); },
      .prepare_replay = replay_cycles,
  };
  return cms;
}

}  // namespace heapcast::cms
