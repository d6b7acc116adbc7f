#include "models/collectors/serial/heuristics.hpp"

#include <algorithm>
#include <utility>

namespace heapcast::serial {

using namespace generations;

namespace {

// HotSpot's.
constexpr Bytes nearly_no_room{10'000};
constexpr Bytes page = kib(4);

}  // namespace

std::string_view PromotionGuarantee::operator()(const PromotionOutlook& outlook) const {
  if (!outlook.after_young_pause) {
    const bool fits = std::min(outlook.expected, outlook.young_used) <= outlook.old_most - outlook.old_used;
    return fits ? "" : "the old generation may not hold what a young pause promotes";
  }
  if (!traits_.full_gc_follows_growth) return "";
  if (outlook.old_grew) return "the old generation had to grow";
  return outlook.old_committed - outlook.old_used < nearly_no_room ? "the old generation is full" : "";
}

DeadSpace::DeadSpace(const Jvm& jvm)
    : percent_(jvm.integer("MarkSweepDeadRatio")),
      compact_every_(jvm.integer("MarkSweepAlwaysCompactCount")) {}

Bytes DeadSpace::allowance(std::int64_t full_gc_number, Bytes committed) const {
  return full_gc_number % compact_every_ == 0 ? Bytes() : committed * percent_ / 100;
}

Prefix DeadSpace::operator()(const OldSurvey& survey) const {
  const Bytes allowed = survey.thorough ? Bytes() : allowance(survey.number, survey.committed);
  std::size_t parts = parts_within(survey, allowed);
  // A dead run stays whole or not at all.
  while (parts > 0 && parts < survey.parts.size() && !survey.parts[parts - 1].live.positive()) --parts;
  return {parts, allowed.positive() ? "dead space may stay" : "no dead space stays"};
}

FreeRatioSizing::FreeRatioSizing(const Jvm& jvm)
    : most_used_share_(1 - jvm.real("MinHeapFreeRatio") / 100),
      least_used_share_(1 - jvm.real("MaxHeapFreeRatio") / 100),
      smallest_change_(jvm.size("MinHeapDeltaBytes")),
      in_steps_(jvm.enabled("ShrinkHeapInSteps")) {}

SizeDecision FreeRatioSizing::operator()(const OldOccupancy& old) {
  const auto capacity_at = [&](double used_share) {
    const double wanted = used_share > 0 ? old.used.real() / used_share : max_heap_size.real();
    return std::max(old.range.initial, Bytes::truncated(std::min(wanted, max_heap_size.real())));
  };
  const Bytes least = capacity_at(most_used_share_);
  const Bytes most = capacity_at(least_used_share_);
  const int percent = in_steps_ ? std::exchange(shrink_percent_, 0) : 100;
  if (old.committed < least) {
    if (least - old.committed < smallest_change_) return {old.committed, "it is nearly large enough"};
    return {std::min(old.range.most, old.committed + align_up(least - old.committed, page)),
            "less is free than MinHeapFreeRatio"};
  }
  Bytes shrink;
  if (old.committed > most) {
    shrink = Bytes((old.committed - most).count() / 100 * percent);
    shrink_percent_ = percent == 0 ? 10 : std::min(100, 4 * percent);
  }
  const Bytes taken_back = std::min(old.grown, old.committed - least);
  if (std::max(shrink, taken_back) < smallest_change_)
    return {old.committed, "its free share needs no change"};
  return {old.committed - page * floor_div(std::max(shrink, taken_back), page),
          shrink >= taken_back ? "more is free than MaxHeapFreeRatio" : "it grew for what is now dead"};
}

YoungSizing::YoungSizing(const Jvm& jvm)
    : bounds_(bounds_of(jvm, space_alignment)),
      new_ratio_(jvm.integer("NewRatio")),
      survivor_ratio_(jvm.integer("SurvivorRatio")),
      per_thread_(jvm.size("NewSizeThreadIncrease")) {}

Bytes YoungSizing::size_beside(Bytes old_committed, int threads) const {
  const Bytes wanted = bounds_.up(Bytes(old_committed.count() / new_ratio_) + per_thread_ * threads);
  return std::clamp(wanted, bounds_.young.initial, bounds_.young.most);
}

YoungLayout YoungSizing::layout_of(Bytes size) const {
  const Bytes survivor = std::max(bounds_.down(size / (survivor_ratio_ + 2)), space_alignment);
  const Bytes eden = size - survivor * 2;
  return {.size = size, .eden = eden, .from = {eden, eden + survivor}, .to = {eden + survivor, size}};
}

}  // namespace heapcast::serial
