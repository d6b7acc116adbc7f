#include "models/collectors/parallel/full_gc_rules.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace heapcast::parallel {

using namespace generations;

namespace {

/// The boundary, among the lowest so many, above which compacting frees most for its work.
std::size_t most_rewarding_boundary(const OldSurvey& survey, std::size_t last) {
  constexpr double cost_of_moving = 1.25;  // HotSpot's, beside updating in place
  OldSurvey::Part above;
  for (const OldSurvey::Part& part : survey.parts)
    above = {above.live + part.live, above.garbage + part.garbage};
  Bytes live_below;
  std::size_t best = 0;
  double best_reward = -1;
  for (std::size_t boundary = 0;; ++boundary) {
    const double reward = above.garbage.real() / (live_below.real() + cost_of_moving * above.live.real() + 1);
    if (reward >= best_reward) best = boundary;
    best_reward = std::max(best_reward, reward);
    if (boundary == last) return best;
    const OldSurvey::Part& part = survey.parts[boundary];
    live_below += part.live;
    above = {above.live - part.live, above.garbage - part.garbage};
  }
}

}  // namespace

std::string_view PromotionTest::operator()(const PromotionOutlook& outlook) const {
  const Bytes room =
      (traits_.counts_uncommitted_room ? outlook.old_most : outlook.old_committed) - outlook.old_used;
  if (outlook.after_young_pause) {
    const bool due = traits_.tests_after_young_pause && outlook.expected > room;
    return due ? "the old generation may not hold what the next young pause promotes" : "";
  }
  const bool fits = std::min(outlook.expected, outlook.young_used) < room;
  return fits ? "" : "the old generation may not hold what a young pause promotes";
}

DensePrefix::DensePrefix(const Jvm& jvm)
    : traits_(parallel_traits(jvm.release())),
      dead_share_(jvm.real("MarkSweepDeadRatio") / 100),
      maximal_on_request_(jvm.enabled("UseMaximumCompactionOnSystemGC")),
      interval_(jvm.integer("HeapMaximumCompactionInterval")) {
  if (!traits_.weighs_prefix) return;
  first_maximal_ = jvm.integer("HeapFirstMaximumCompactionCount");
  mean_density_ = jvm.real("ParallelOldDeadWoodLimiterMean") / 100;
  density_spread_ = std::max(jvm.real("ParallelOldDeadWoodLimiterStdDev"), 1.0) / 100;
}

Bytes DensePrefix::allowance(Bytes live, Bytes committed) const {
  if (!traits_.weighs_prefix) return committed * dead_share_;
  const auto bell = [&](double density) {
    return std::exp(-std::pow((density - mean_density_) / density_spread_, 2) / 2) /
           (density_spread_ * std::sqrt(2 * std::numbers::pi));
  };
  return committed * std::clamp(bell(live / committed) - bell(1) + dead_share_, 0.0, 1.0);
}

std::string_view DensePrefix::why_maximal(const OldSurvey& survey) {
  std::string_view why;
  if (survey.number == first_maximal_ || survey.number - last_maximal_ > interval_)
    why = "it is time to compact all";
  if (survey.live_in_heap > survey.committed)
    why = "the live data exceeds the old generation, so all is compacted";
  if (survey.thorough || (survey.asked_for && maximal_on_request_)) why = "all is compacted";
  if (!why.empty()) last_maximal_ = survey.number;
  return why;
}

Prefix DensePrefix::operator()(const OldSurvey& survey) {
  if (const std::string_view why = why_maximal(survey); !why.empty()) return {parts_within(survey, {}), why};
  Bytes live;
  for (const OldSurvey::Part& part : survey.parts) live += part.live;
  const std::size_t longest = parts_within(survey, allowance(live, survey.committed));
  return {traits_.weighs_prefix ? most_rewarding_boundary(survey, longest) : longest, "a dense prefix stays"};
}

OverheadLimit::OverheadLimit(const Jvm& jvm)
    : enabled_(jvm.enabled("UseGCOverheadLimit")),
      most_cost_(jvm.real("GCTimeLimit") / 100),
      least_free_share_(jvm.real("GCHeapFreeLimit") / 100) {}

void OverheadLimit::observe(double cost, double old_free_share, double eden_free_share) {
  const bool missed = cost > most_cost_ && std::max(old_free_share, eden_free_share) < least_free_share_;
  misses_ = enabled_ && missed ? misses_ + 1 : 0;
}

}  // namespace heapcast::parallel
