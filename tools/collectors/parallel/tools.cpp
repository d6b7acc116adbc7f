#include <algorithm>

#include "models/collectors/parallel/costs.hpp"
#include "models/collectors/parallel/full_gc_rules.hpp"
#include "models/collectors/parallel/size_policy.hpp"
#include "models/jvm/causes.hpp"
#include "tools/collectors/parallel/log.hpp"
#include "tools/collectors/parallel/recording.hpp"
#include "tools/collectors/parts/generations/diagnoses.hpp"
#include "tools/collectors/parts/generations/fit.hpp"
#include "tools/collectors/parts/generations/flag_clues.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::parallel {

namespace {

constexpr int survivor_parts = 8;  // HotSpot's InitialSurvivorRatio

/// The policy moves a border, or logs its threshold, within a few pauses.
bool never_adapts(const GcLog& log) {
  constexpr int fewest_pauses = 8;
  int pauses = 0;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.capacities || pause.tenuring) return false;
    const auto& [before, after] = *pause.capacities;
    if (!before.from.positive() || before.eden != after.eden || before.from != after.from) return false;
    pauses += pause.is(Role::collects_young) && pause.cause == cause::allocation_failure ? 1 : 0;
  }
  return pauses >= fewest_pauses;
}

void follow_log(const GcLog& log, fit::LoggedFlags& flags) {
  generations::follow_generations(log, survivor_parts, flags);
  if (!flags.given() && never_adapts(log)) flags.follow("UseAdaptiveSizePolicy", false);
}

/// Most logs do not show the tenuring threshold, so the policy is told of their pauses and works it out
/// again.
void replay_thresholds(const Jvm& jvm, fit::History& history) {
  SizePolicy policy(jvm, Registry::built_in().plug_ins.get<ParallelCatalogs>(), {});
  const generations::Bounds bounds = generations::bounds_of(jvm, space_alignment);
  const generations::YoungLayout layout = first_layout(bounds.young.initial, jvm);
  policy.begin_with(layout, bounds.old.initial);
  for (fit::Interval& interval : history.intervals) {
    if (interval.pause == nullptr) continue;
    const PauseRecord& pause = *interval.pause;
    const PauseOutcome outcome{
        .cause = pause.cause,
        .start = pause.start,
        .length = pause.duration,
        .capacities = {layout.eden, layout.from.size(), layout.to.size(), bounds.old.most},
        .used = {.from = mib(interval.survivors), .old = mib(interval.old)},
        .promoted = mib(interval.promoted.value_or(0)),
        .overflowed = interval.overflowed};
    if (interval.is_full()) {
      policy.after_full_gc(outcome);
      continue;
    }
    if (!interval.tenuring_threshold) interval.tenuring_threshold = policy.tenuring_threshold();
    policy.after_young_pause(outcome);
  }
}

void fit_log(const CalibrationOptions& options, Calibration& calibration) {
  const Jvm jvm(calibration.scenario.jvm);
  const auto most_dead_space = [rule = DensePrefix(jvm),
                                bounds = generations::bounds_of(jvm, space_alignment)](
                                   const PauseRecord& pause, std::int64_t number) mutable {
    const generations::OldSurvey survey{
        .committed = pause.capacities ? pause.capacities->before.old
                                      : std::min(bounds.old.most, pause.heap->committed),
        .live_in_heap = pause.heap->used.after,
        .number = number,
        .asked_for = cause::request_for(pause.cause) == cause::Request::by_user};
    const bool maximal = !rule.why_maximal(survey).empty() && (number > 0 || survey.asked_for);
    return maximal ? Bytes()
                   : rule.allowance(survey.live_in_heap, std::max(survey.committed, space_alignment));
  };
  generations::fit_generations(
      options,
      {.costs = ParallelCosts().in(jvm.release()),
       .most_dead_space = most_dead_space,
       .add_thresholds = [&](fit::History& history) { replay_thresholds(jvm, history); }},
      calibration);
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools parallel{
      .model = collector_named("parallel"),
      .log = log_format(),
      .make_log_writer = make_log_writer,
      .make_recording_reader = make_recording_reader,
      .follow_log = follow_log,
      .fit = fit_log,
      .priors =
          {
#include "tools/collectors/parallel/fit/priors.inc"
          },
      .telling_changes = generations::telling_sizes,
      .collects_in_pauses = true,
      .diagnoses = generations::diagnoses(),
      .headline = "collection_pause_p90",
      .committed_after =
          [](const PauseRecord& pause) { return generations::committed_after(pause, survivor_parts); },
  };
  return parallel;
}

}  // namespace heapcast::parallel
