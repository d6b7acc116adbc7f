#include "models/collectors/g1/collection_set.hpp"

#include <algorithm>

#include "models/collectors/g1/young_sizing.hpp"

namespace heapcast::g1 {
namespace {

/// The best first, and equals in their present order.
void sort_by_efficiency(std::vector<Candidate>& candidates) {
  std::vector<std::pair<double, int>> order;
  order.reserve(candidates.size());
  for (const Candidate& candidate : candidates) order.emplace_back(-candidate.efficiency(), order.size());
  std::stable_sort(order.begin(), order.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  const std::vector<Candidate> unsorted = candidates;
  for (std::size_t i = 0; i < order.size(); ++i) candidates[i] = unsorted[order[i].second];
}

}  // namespace

std::span<const Candidate> in_whole_groups(std::span<const Candidate> candidates, std::size_t count) {
  while (count < candidates.size() && candidates[count].joins_previous) ++count;
  return candidates.first(std::min(count, candidates.size()));
}

HotSpotCollectionSet::HotSpotCollectionSet(const Jvm& jvm)
    : pauses_target_(std::max<std::int64_t>(1, jvm.integer("G1MixedGCCountTarget"))),
      waste_percent_(jvm.integer("G1HeapWastePercent")),
      most_percent_(static_cast<int>(jvm.integer("G1OldCSetRegionThresholdPercent"))),
      group_size_(jvm.has("G1OldCSetGroupSize") ? static_cast<int>(jvm.integer("G1OldCSetGroupSize")) : 1),
      adaptive_(YoungBounds(jvm).adaptive()),
      may_empty_list_(traits_of(jvm.release().feature).pruning_may_empty_list),
      grouped_(jvm.has("G1OldCSetGroupSize")),
      prunes_(traits_of(jvm.release().feature).prunes_candidates),
      has_optional_regions_(traits_of(jvm.release().feature).has_optional_regions) {}

int HotSpotCollectionSet::share_per_pause(std::size_t candidates) const {
  return candidates == 0 ? 0
                         : static_cast<int>(1 + (static_cast<std::int64_t>(candidates) - 1) / pauses_target_);
}

void HotSpotCollectionSet::arrange(std::vector<Candidate>& candidates, Bytes committed) {
  sort_by_efficiency(candidates);
  const int share_of_all = share_per_pause(candidates.size());
  // Without pruning, the pauses stop once the rest is within the allowance, which leaves the same tail.
  int keep = prunes_ ? share_of_all : 0;
  if (prunes_ && may_empty_list_ && keep < std::ssize(candidates)) --keep;
  Bytes allowance = committed * waste_percent_ / 100;
  while (std::ssize(candidates) > keep && candidates.back().reclaimable <= allowance) {
    allowance -= candidates.back().reclaimable;
    candidates.pop_back();
  }
  least_ = prunes_ ? share_per_pause(candidates.size()) : share_of_all;
  // The first group is just what one pause must take.
  for (int i = 0; i < std::ssize(candidates); ++i)
    candidates[i].joins_previous = grouped_ && (i < least_ ? i > 0 : (i - least_) % group_size_ != 0);
}

OldChoice HotSpotCollectionSet::choose(const OldChoiceInputs& inputs) {
  constexpr double optional_share = 0.2;  // HotSpot's
  const int most = std::max(prunes_ ? least_ : 1, (inputs.committed * most_percent_ + 99) / 100);
  const double optional_below_ms = has_optional_regions_ ? inputs.time_left_ms * optional_share : 0;
  double left_ms = inputs.time_left_ms;
  OldChoice choice;
  for (auto rest = inputs.candidates; !rest.empty();) {
    if (choice.initial + choice.optional >= most)
      return {choice.initial, choice.optional, "the most allowed"};
    const int size = static_cast<int>(in_whole_groups(rest, 1).size());
    for (const Candidate& candidate : rest.first(size))
      left_ms = std::max(0.0, left_ms - candidate.predicted_ms);
    rest = rest.subspan(size);

    if (choice.initial < least_ || (adaptive_ && left_ms > optional_below_ms)) {
      choice.initial += size;
    } else if (adaptive_ && left_ms > 0) {
      choice.optional += size;
    } else {
      return {choice.initial, choice.optional,
              adaptive_ ? "all that fit the pause goal" : "the least allowed"};
    }
  }
  return {choice.initial, choice.optional, "all that were left"};
}

}  // namespace heapcast::g1
