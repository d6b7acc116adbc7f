#include "models/shenandoah/collection_set.hpp"

#include <algorithm>

namespace heapcast::shenandoah {
namespace {

void take(CollectionSet& set, const Candidate& region) {
  set.regions.push_back(region.index);
  set.live += region.live;
  set.garbage += region.garbage;
}

CollectionSet most_garbage_first(Census& census, const Settings& settings) {
  CollectionSet set{.most_live = settings.most_evacuated};
  set.least_garbage = std::max(settings.min_free + set.most_live - census.actual_free(), Bytes());
  std::sort(census.candidates.begin(), census.candidates.end(), [](const Candidate& a, const Candidate& b) {
    return a.garbage != b.garbage ? a.garbage > b.garbage : a.index < b.index;
  });
  for (const Candidate& region : census.candidates) {
    if (set.live + region.live > set.most_live) break;
    const bool needed = region.garbage.positive() && set.garbage + region.garbage < set.least_garbage;
    if (needed || region.garbage > settings.big_garbage) take(set, region);
  }
  std::sort(set.regions.begin(), set.regions.end());
  return set;
}

CollectionSet all_that_fit(const Census& census, Bytes garbage_above, Bytes most_live) {
  CollectionSet set{.most_live = most_live};
  for (const Candidate& region : census.candidates) {
    if (region.garbage > garbage_above && set.live + region.live < most_live) take(set, region);
  }
  return set;
}

}  // namespace

CollectionSet choose_collection_set(Census census, const Settings& settings) {
  if (census.garbage.positive() &&
      floor_div(census.immediate_garbage * 100, census.garbage) > settings.immediate_percent) {
    return {.skipped = true};
  }
  switch (settings.style) {
    case Style::fixed_threshold:
      return all_that_fit(census, settings.big_garbage, Bytes::unlimited());
    case Style::compact:
      return all_that_fit(census, settings.big_garbage, census.actual_free() * 3 / 4);
    case Style::aggressive:
      return all_that_fit(census, Bytes(), Bytes::unlimited());
    case Style::passive:
      return all_that_fit(census, settings.big_garbage,
                          std::max(settings.reserve, census.actual_free()) / settings.evacuation_waste);
    case Style::adaptive:
      break;
  }
  return most_garbage_first(census, settings);
}

}  // namespace heapcast::shenandoah
