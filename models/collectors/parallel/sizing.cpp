#include "models/collectors/parallel/sizing.hpp"

#include <algorithm>

#include "models/collectors/parallel/jdk_traits.hpp"

namespace heapcast::parallel {

using generations::SizeDecision;

BalancedTenuring::BalancedTenuring(const Jvm& jvm)
    : tolerance_(1 + jvm.real("ThresholdTolerance") / 100),
      max_threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))),
      fixed_(jvm.enabled("AlwaysTenure") || jvm.enabled("NeverTenure")) {}

SurvivorDecision BalancedTenuring::operator()(const SurvivorOutlook& outlook) const {
  const Bytes wanted = std::max(align_up(outlook.expected, space_alignment), space_alignment);
  const auto moved = [&](int step, std::string_view reason) {
    const int threshold = outlook.threshold + step;
    const bool possible = !fixed_ && threshold >= 1 && threshold <= max_threshold_;
    return SurvivorDecision{std::min(wanted, outlook.most), possible ? threshold : outlook.threshold, reason};
  };
  if (wanted > outlook.most) return moved(-1, "survivors need more than they may have");
  if (outlook.overflowed) return moved(-1, "survivor space overflowed");
  if (outlook.young_cost > tolerance_ * outlook.full_cost)
    return moved(-1, "young pauses cost more than Full GCs");
  if (outlook.full_cost > tolerance_ * outlook.young_cost)
    return moved(1, "Full GCs cost more than young pauses");
  return moved(0, "both kinds of pause cost about as much");
}

ThreeGoals::ThreeGoals(const Jvm& jvm, std::string_view increment_flag)
    : pause_goal_(jvm.given("MaxGCPauseMillis") ? milliseconds(jvm.real("MaxGCPauseMillis"))
                                                : Duration::unlimited()),
      most_cost_(1 / (1 + jvm.real("GCTimeRatio"))),
      increment_percent_(jvm.integer(increment_flag)),
      decrement_divisor_(jvm.integer("AdaptiveSizeDecrementScaleFactor")),
      minds_footprint_(jvm.enabled("UseAdaptiveSizePolicyFootprintGoal")) {}

SizeDecision ThreeGoals::decide(const GoalInputs& inputs, const GenerationLoad& own,
                                bool has_longer_pause) const {
  const auto& [young, old, decayed_full_cost, ready] = inputs;
  const auto percent_of_size = [&](std::int64_t percent) { return Bytes(own.size.count() / 100 * percent); };
  const Bytes decrement(percent_of_size(increment_percent_).count() / decrement_divisor_);
  if (std::max(young.padded_pause, old.padded_pause) > pause_goal_) {
    if (!has_longer_pause || !own.pause_grows_with_size)
      return {own.size, "less would not meet the pause goal"};
    return {own.size - space_alignment * floor_div(decrement, space_alignment), "pauses exceed their goal"};
  }
  if (std::min(1.0, young.cost + decayed_full_cost) > most_cost_) {
    const Bytes increment =
        align_up(percent_of_size(increment_percent_ + own.supplement_percent), space_alignment);
    const double share = own.cost / std::min(1.0, young.cost + old.cost);
    return {own.size + Bytes::truncated(share * increment.real()),
            "pauses take more time than GCTimeRatio allows"};
  }
  if (!ready || !minds_footprint_) return {own.size, "the goals are met"};
  return {own.size - Bytes::truncated(decrement.real() * (own.size / (young.size + old.size))),
          "the goals are met, so the footprint may fall"};
}

}  // namespace heapcast::parallel
