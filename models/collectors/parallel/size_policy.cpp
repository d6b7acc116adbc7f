#include "models/collectors/parallel/size_policy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/parallel/jdk_traits.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::parallel {

using namespace generations;

SizePolicy::SizePolicy(const Jvm& jvm, const ParallelCatalogs& catalogs, const ParallelChoices& choices)
    : bounds_(bounds_of(jvm, space_alignment)),
      choose_survivors_(chosen_rule(catalogs.survivors, choices.survivors, jvm)),
      choose_eden_(chosen_rule(catalogs.eden_sizing, choices.eden_sizing, jvm)),
      choose_headroom_(chosen_rule(catalogs.old_sizing, choices.old_sizing, jvm)),
      measures_(jvm),
      pretenured_(jvm.integer("AdaptiveSizePolicyWeight"), jvm.integer("SurvivorPadding")),
      adaptive_(jvm.enabled("UseAdaptiveSizePolicy")),
      adapts_survivors_(jvm.enabled("UsePSAdaptiveSurvivorSizePolicy")),
      adapts_at_young_pauses_(jvm.enabled("UseAdaptiveGenerationSizePolicyAtMinorCollection")),
      adapts_at_full_gcs_(jvm.enabled("UseAdaptiveGenerationSizePolicyAtMajorCollection")),
      adapts_on_request_(jvm.enabled("UseAdaptiveSizePolicyWithSystemGC")),
      cost_decay_scale_(
          jvm.enabled("UseAdaptiveSizeDecayMajorGCCost") ? jvm.real("AdaptiveSizeMajorGCDecayTimeScale") : 0),
      new_ratio_(jvm.integer("NewRatio")),
      least_survivor_ratio_(jvm.integer("MinSurvivorRatio")),
      least_free_share_(jvm.real("MinHeapFreeRatio") / 100),
      most_free_share_(jvm.real("MaxHeapFreeRatio") / 100),
      eden_supplement_{jvm.integer("YoungGenerationSizeSupplement"),
                       jvm.integer("YoungGenerationSizeSupplementDecay")},
      old_supplement_{jvm.integer("TenuredGenerationSizeSupplement"),
                      jvm.integer("TenuredGenerationSizeSupplementDecay")} {
  const bool moves = adaptive_ && !jvm.enabled("AlwaysTenure") && !jvm.enabled("NeverTenure");
  threshold_ = static_cast<int>(jvm.integer(moves ? "InitialTenuringThreshold" : "MaxTenuringThreshold"));
}

void SizePolicy::begin_with(const YoungLayout& layout, Bytes old_committed) {
  wish_ = {layout.eden, layout.to.size()};
  headroom_ = std::min(layout.eden, old_committed);
}

bool SizePolicy::sizes_after(std::string_view cause) const {
  return cause == cause::allocation_failure || cause == cause::ergonomics ||
         (adapts_on_request_ && cause::request_for(cause) == cause::Request::by_user);
}

void SizePolicy::after_young_pause(const PauseOutcome& pause) {
  if (adapts_on_request_ || cause::request_for(pause.cause) != cause::Request::by_user) {
    measures_.young.sample(pause.start, pause.length, wish_.eden);
  } else {
    measures_.young.restart_clock(pause.start + pause.length);
  }
  if (pause.failed) return;
  measures_.survived.sample((pause.used.from + (pause.overflowed ? pause.promoted : Bytes())).real());
  measures_.promoted.sample_unless_zero(pause.promoted.real() + pretenured_.padded());
  if (!adaptive_) return;
  if (adapts_survivors_ && measures_.ready()) size_survivors(pause);
  if (!adapts_at_young_pauses_ || !sizes_after(pause.cause)) return;
  size_eden(pause, true);
  eden_supplement_.decay(measures_.young.samples());
}

std::optional<Bytes> SizePolicy::after_full_gc(const PauseOutcome& pause) {
  if (!sizes_after(pause.cause)) {
    measures_.full.restart_clock(pause.start + pause.length);
    return std::nullopt;
  }
  measures_.full.sample(pause.start, pause.length, headroom_);
  measures_.old_live.sample(pause.used.old.real());
  if (!adaptive_ || !adapts_at_full_gcs_) return std::nullopt;
  size_eden(pause, false);
  const Bytes old = size_old(pause);
  old_supplement_.decay(measures_.full.samples());
  return old;
}

/// With free ratios of the user's, the young generation keeps its proportion to the old one.
Bytes SizePolicy::young_limit(Bytes old_committed) const {
  const bool ratios_changed = least_free_share_ > 0 || most_free_share_ < 1;
  return ratios_changed ? std::min(bounds_.young.most, old_committed / new_ratio_) : bounds_.young.most;
}

Bytes SizePolicy::eden_limit(const SpaceSizes& capacities, bool after_young_pause) const {
  const Bytes young = after_young_pause ? young_limit(capacities.old) : bounds_.young.most;
  return std::max(young - capacities.from - capacities.to, space_alignment);
}

GoalInputs SizePolicy::goal_inputs(const PauseOutcome& pause) const {
  const auto load = [](Bytes size, const PauseMeasures& measured, const Supplement& supplement) {
    return GenerationLoad{size, measured.padded_pause(), measured.cost(), measured.grows_with_size(),
                          supplement.percent};
  };
  return {.young = load(pause.capacities.eden, measures_.young, eden_supplement_),
          .old = load(headroom_, measures_.full, old_supplement_),
          .decayed_full_cost = measures_.full.decayed_cost(pause.start + pause.length, cost_decay_scale_),
          .ready = measures_.ready()};
}

void SizePolicy::size_survivors(const PauseOutcome& pause) {
  const Bytes most =
      std::max(bounds_.down(young_limit(pause.capacities.old) / least_survivor_ratio_), space_alignment);
  const SurvivorDecision decision = choose_survivors_(
      {.expected = std::max(Bytes::truncated(measures_.survived.padded()) + pause.predicted_excess, Bytes()),
       .most = most,
       .threshold = threshold_,
       .overflowed = pause.overflowed,
       .young_cost = measures_.young.cost(),
       .full_cost = measures_.full.cost()});
  wish_.survivor = std::clamp(bounds_.up(decision.size), space_alignment, most);
  threshold_ = decision.threshold;
  survivor_reason_ = decision.reason;
}

void SizePolicy::size_eden(const PauseOutcome& pause, bool after_young_pause) {
  measures_.eden_live.sample(pause.used.eden.real());
  const SizeDecision decision = choose_eden_(goal_inputs(pause));
  const Bytes limit = bounds_.down(eden_limit(pause.capacities, after_young_pause));
  wish_.eden = std::max(bounds_.up(decision.size), space_alignment);
  if (wish_.eden > limit) wish_.eden = std::max(limit, pause.capacities.eden);
  eden_reason_ = decision.reason;
}

Bytes SizePolicy::size_old(const PauseOutcome& pause) {
  const SizeDecision decision = choose_headroom_(goal_inputs(pause));
  const Bytes limit = std::max(headroom_, bounds_.old.most - Bytes::truncated(measures_.old_live.mean()));
  headroom_ = std::max(std::min(bounds_.up(decision.size), bounds_.down(limit)), space_alignment);
  old_reason_ = decision.reason;

  const double used = pause.used.old.real();
  const auto free_at = [&](double share) {
    return share < 1 ? used * share / (1 - share) : bounds_.old.most.real();
  };
  const double free =
      std::min({std::max(headroom_.real() + measures_.promoted.padded(), free_at(least_free_share_)),
                free_at(most_free_share_), bounds_.old.most.real()});
  return bounds_.up(bounds_.old.clamp(Bytes::truncated(used + free)));
}

std::string SizePolicy::reasons(bool of_full_gc) const {
  if (!adaptive_) return "sizes are fixed";
  const std::string eden = fmt::format("eden should be {}: {}", log_size(wish_.eden), eden_reason_);
  if (of_full_gc) return fmt::format("{}; old headroom {}: {}", eden, log_size(headroom_), old_reason_);
  return fmt::format("{}; survivors {} and tenuring threshold {}: {}", eden, log_size(wish_.survivor),
                     threshold_, survivor_reason_);
}

}  // namespace heapcast::parallel
