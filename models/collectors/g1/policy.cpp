#include "models/collectors/g1/policy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace heapcast::g1 {
namespace {

constexpr double preventive_safety = 1.1;          // HotSpot's
constexpr double revised_remembered_margin = 1.1;  // HotSpot's
// Cards that are expected to cost less of the pause goal than this are not worth a revision.
constexpr double negligible_share_of_goal = 0.05;

// After this many samples, HotSpot's starting values no longer show in a prediction.
constexpr int samples_of_long_past = 40;

void sample(int& weight, auto observe) {
  for (int times = std::exchange(weight, 1); times > 0; --times) observe();
}

}  // namespace

Policy::Policy(const Jvm& jvm, const Scenario& scenario, const Registry& registry, const Regions& regions)
    : regions_(regions),
      traits_(traits_of(jvm.release().feature)),
      goal_(milliseconds(jvm.real("MaxGCPauseMillis"))),
      adaptive_(YoungBounds(jvm).adaptive()),
      preventive_(jvm.has("G1UsePreventiveGC") && jvm.enabled("G1UsePreventiveGC")),
      model_(jvm),
      mmu_(goal_, milliseconds(jvm.real("GCPauseIntervalMillis"))),
      candidates_(registry.collection_set_choosers.make(scenario.heuristics.collection_set, jvm), model_,
                  scenario.costs.cards_per_old_mib),
      eden_rates_(registry.survivor_predictors.make(scenario.heuristics.survivor_predictor, jvm)),
      survivor_rates_(registry.survivor_predictors.make(scenario.heuristics.survivor_predictor, jvm)),
      young_sizing_(registry.young_sizings.make(scenario.heuristics.young_sizing, jvm)),
      tenuring_(registry.tenuring_rules.make(scenario.heuristics.tenuring, jvm)),
      marking_trigger_(registry.marking_triggers.make(scenario.heuristics.marking_trigger, jvm)),
      heap_sizing_(registry.heap_sizings.make(scenario.heuristics.heap_sizing, jvm)) {
  begin_mutator_period({});
}

void Policy::assume_long_past() {
  weights_ = {samples_of_long_past, samples_of_long_past, samples_of_long_past, samples_of_long_past};
}

Bytes Policy::marking_threshold() const {
  return marking_trigger_->threshold(regions_.size() * regions_.committed());
}

bool Policy::needs_marking(Bytes request) const {
  return phases_.may_start_marking() && regions_.non_young() + request > marking_threshold();
}

void Policy::request_marking_if_needed() {
  if (needs_marking({})) phases_.set_marking_requested(true);
}

Duration Policy::delay_for(Duration now, Duration pause) const {
  return adaptive_ ? milliseconds(std::ceil(to_ms(mmu_.delay_for(now, pause)))) : Duration();
}

bool Policy::needs_preventive_pause(int eden, int taken) const {
  if (!preventive_ || taken > regions_.free()) return false;
  if (eden + regions_.survivor_count() == 0 && !candidates_.has_marked()) return false;
  const auto regions_for = [&](Bytes bytes) { return ceil_div(bytes * preventive_safety, regions_.size()); };
  const Bytes young = regions_.size() * eden_rates_->accumulated(eden) + expected_of_survivors_;
  return regions_for(young) + regions_for(candidates_.least_live()) > regions_.free() - taken;
}

EdenForecast Policy::forecast() const {
  return {*eden_rates_, model_, regions_.size(), traits_.predicts_one_region_more};
}

double Policy::survivors_ms() const {
  return model_.copy_ms(expected_of_survivors_) + model_.young_regions_ms(regions_.survivor_count());
}

YoungPlan Policy::plan_young_pause(PauseKind kind, const Cards& cards) {
  const int eden = regions_.eden_count();
  YoungPlan plan{.survivors = tenuring_->decide({young_target_.regions, ages_}),
                 .predicted_survivors = forecast().survivors(eden) + expected_of_survivors_};
  plan.survivors.regions = std::clamp(plan.survivors.regions, 0, regions_.available());
  const double base_ms = model_.base_ms({cards.pending, model_.expected_cards().remembered});
  const double young_ms = base_ms + survivors_ms() + forecast().time_ms(eden);

  eden_rates_->close(eden);
  const double counted_ms =
      base_ms + forecast().time_ms(eden) + (traits_.old_budget_omits_survivors ? 0 : survivors_ms());
  plan.old = candidates_.select(kind == PauseKind::mixed, std::max(0.0, to_ms(goal_) - counted_ms),
                                to_ms(goal_), regions_.committed());
  plan.predicted = milliseconds(young_ms + plan.old.predicted_ms);
  return plan;
}

void Policy::observe_survival(PauseKind kind, std::span<const double> eden, std::span<const double> survivors,
                              const AgeTable& ages) {
  const bool typical = kind != PauseKind::mixed && !phases_.marking();
  sample(weights_.eden, [&] { eden_rates_->observe(eden, typical); });
  int once = 1;
  sample(survivors.empty() ? once : weights_.survivors,
         [&] { survivor_rates_->observe(survivors, typical); });
  survivor_rates_->close(regions_.survivor_count());
  ages_ = ages;
}

void Policy::end_young_pause(const PauseRecord& pause, const YoungOutcome& outcome) {
  if (pause.kind != PauseKind::concurrent_start) request_marking_if_needed();
  PauseMeasurement measurement = outcome.measurement;
  measurement.mutator_time = pause.start - mutator_start_;
  measurement.during_marking = phases_.marking();
  mmu_.observe(pause.start, pause.end());
  if (!pause.evacuation_failed) {
    heap_sizing_->observe_pause(pause.start, pause.end());
    sample(weights_.costs, [&] { model_.observe(measurement); });
    young_sizing_->observe_pause(outcome.predicted, pause.duration);
    mutator_start_ = pause.end();
  }

  phases_.end_young_pause(pause, candidates_.has_marked());
  if (outcome.undone) phases_.abandon_marking();
  if (pause.kind == PauseKind::mixed && traits_.rechecks_marking_threshold) request_marking_if_needed();
  if (outcome.periodic) {
    phases_.discard_marking_time();
    // The target stays, but it must leave room for one eden region.
    young_target_.regions = std::max(young_target_.regions, regions_.survivor_count() + 1);
    return;
  }

  begin_mutator_period(pause.end());
  const Bytes growth =
      old_growth_.close_period(outcome.promoted, regions_.size() * regions_.humongous_count());
  if (pause.kind != PauseKind::mixed) {
    marking_trigger_->observe_growth(
        {growth, measurement.mutator_time, regions_.size() * young_target_.desired});
  } else if (const std::optional<Duration> time = phases_.take_marking_time()) {
    sample(weights_.marking, [&] { marking_trigger_->observe_marking(*time); });
  }
}

void Policy::end_marking_pause(const PauseRecord& pause) {
  mmu_.observe(pause.start, pause.end());
  if (traits_.times_marking_pauses) heap_sizing_->observe_pause(pause.start, pause.end());
  phases_.note_other_pause(pause.duration);
  mutator_start_ += pause.duration;
  if (pause.kind == PauseKind::remark) return model_.observe_remark(pause.duration);
  model_.observe_cleanup(pause.duration);
  phases_.end_cleanup(candidates_.has_marked() || traits_.always_prepares_mixed);
  model_.enter_phase(false, false);
}

void Policy::end_full_gc(const PauseRecord& pause) {
  heap_sizing_->observe_pause(pause.start, pause.end());
  mutator_start_ = pause.end();
  phases_.abandon_marking();
  phases_.set_marking_requested(traits_.rechecks_marking_threshold && needs_marking({}));
  survivor_rates_->reset();
  begin_mutator_period(pause.end());
  old_growth_.close_period({}, regions_.size() * regions_.humongous_count());
}

void Policy::begin_mutator_period(Duration now) {
  model_.enter_phase(phases_.mixed(), phases_.marking());
  free_at_last_pause_ = regions_.free();
  expected_of_survivors_ = {};
  int age = regions_.survivor_count();
  for (const int region : regions_.survivors()) {
    expected_of_survivors_ += regions_.used_in(region) * survivor_rates_->rate(--age);
  }
  update_young_target(now, model_.expected_cards());
}

void Policy::update_young_target(Duration now, const Cards& cards) {
  const double eden_for_mmu = std::ceil(model_.eden_regions_per_ms() * to_ms(mmu_.delay_for(now, goal_)));
  young_target_ = young_sizing_->decide({
      .committed = regions_.committed(),
      .free = free_at_last_pause_,
      .eden = regions_.eden_count(),
      .survivors = regions_.survivor_count(),
      .mixed_phase = phases_.mixed(),
      .base_ms = model_.base_ms(cards) + survivors_ms(),
      .old_ms = candidates_.least_ms(),
      .eden_for_mmu = static_cast<int>(std::min<double>(eden_for_mmu, regions_.committed())),
      .forecast = forecast(),
  });
  young_target_.regions = std::max(young_target_.regions, regions_.survivor_count() + 1);
}

void Policy::revise_young_target(Duration now, const Cards& cards) {
  const Cards expected = model_.expected_cards();
  if (traits_.refinement_revises_young) {
    update_young_target(now, cards);
  } else if (cards.remembered > expected.remembered) {
    update_young_target(now, {expected.pending, cards.remembered * revised_remembered_margin});
  }
}

bool Policy::revision_matters() const {
  const double cards_ms = model_.base_ms(model_.expected_cards()) - model_.base_ms({});
  return adaptive_ && cards_ms > negligible_share_of_goal * to_ms(goal_);
}

}  // namespace heapcast::g1
