#include "models/collectors/shenandoah/collection_set.hpp"

#include <algorithm>
#include <utility>

#include "sim/heap/size_order.hpp"

namespace heapcast::shenandoah {
namespace {

CollectionSet most_garbage_first(const GarbageSurvey& survey, const Settings& settings) {
  CollectionSet set{.most_live = settings.most_evacuated};
  set.least_garbage = std::max(settings.min_free + set.most_live - survey.actual_free(), Bytes());
  // Mostly the regions with much garbage all fit and free enough, so that their order does not matter.
  CollectionSet big = set;
  big.regions.reserve(survey.candidates.size());
  for (const Candidate& region : survey.candidates) {
    if (region.garbage > settings.big_garbage) big.take(region);
  }
  if (big.live <= set.most_live && big.garbage >= set.least_garbage) return big;

  const Bytes too_little = set.least_garbage.positive() ? Bytes() : settings.big_garbage;
  std::vector<bool> chosen(survey.candidates.size());
  Candidate sum;
  for (const int position : by_garbage(survey.candidates, too_little, settings.region_size)) {
    const Candidate& region = survey.candidates[position];
    if (sum.live + region.live > set.most_live) break;
    if (region.garbage <= settings.big_garbage && sum.garbage + region.garbage >= set.least_garbage) continue;
    chosen[position] = true;
    sum.live += region.live;
    sum.garbage += region.garbage;
  }
  for (std::size_t position = 0; position < chosen.size(); ++position) {
    if (chosen[position]) set.take(survey.candidates[position]);
  }
  return set;
}

CollectionSet all_that_fit(const GarbageSurvey& survey, Bytes garbage_above, Bytes most_live) {
  CollectionSet set{.most_live = most_live};
  for (const Candidate& region : survey.candidates) {
    if (region.garbage > garbage_above && set.live + region.live < most_live) set.take(region);
  }
  return set;
}

}  // namespace

std::vector<int> by_garbage(const std::vector<Candidate>& regions, Bytes too_little, Bytes region_size) {
  std::vector<SizedItem> rests;
  for (int position = 0; position < std::ssize(regions); ++position) {
    const Bytes garbage = regions[position].garbage;
    if (garbage > too_little) rests.push_back({region_size - garbage, position});
  }
  return by_size(std::move(rests), region_size);
}

bool has_enough_immediate_garbage(const GarbageSurvey& survey, const Settings& settings) {
  return survey.garbage.positive() &&
         floor_div(survey.immediate_garbage * 100, survey.garbage) > settings.immediate_percent;
}

CollectionSet choose_collection_set(const GarbageSurvey& survey, const Settings& settings) {
  if (has_enough_immediate_garbage(survey, settings)) return {.skipped = true};
  switch (settings.style) {
    case Style::fixed_threshold:
      return all_that_fit(survey, settings.big_garbage, Bytes::unlimited());
    case Style::compact:
      return all_that_fit(survey, settings.big_garbage, survey.actual_free() * 3 / 4);
    case Style::aggressive:
      return all_that_fit(survey, Bytes(), Bytes::unlimited());
    case Style::passive:
      return all_that_fit(survey, settings.big_garbage,
                          std::max(settings.reserve, survey.actual_free()) / settings.evacuation_waste);
    case Style::adaptive:
      break;
  }
  return most_garbage_first(survey, settings);
}

}  // namespace heapcast::shenandoah
