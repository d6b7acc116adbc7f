#include "models/collectors/parts/cohort_watch.hpp"

#include <algorithm>

namespace heapcast {

void CohortWatch::look() {
  if (!simulation_.audience().wants().census) return;
  const Fates& fates = simulation_.fates();
  record_ = {.time = simulation_.now()};
  for (const Slice& slice : std::exchange(watched_, {})) {
    record_.by_age.at(slice.age).live += slice.bytes;
    record_.by_age.at(slice.age).simulated += fates.expected_reachable(slice);
  }
  for (CensusRecord::Cohort& cohort : record_.by_age) cohort.simulated /= std::max(1.0, cohort.live.real());

  for (const Region& region : simulation_.heap().regions()) {
    if (region.generation != Generation::young) continue;
    for (Slice slice : region.slices) {
      const Bytes live = fates.reachable(slice);
      if (!live.positive() || slice.age + region.age >= oldest_age) continue;
      fates.settle(slice, live);
      slice.age += region.age;
      watched_.push_back(slice);
    }
  }
}

void CohortWatch::tell(int id, int threshold, const AgeTable& earlier, const AgeTable& later) {
  if (!simulation_.audience().wants().census) return;
  record_.id = id;
  record_.threshold = threshold;
  for (int age = 0; age < oldest_age; ++age)
    record_.by_age.at(age).estimated = std::min(1.0, later[age + 1] / (earlier[age] + Bytes(1)));
  simulation_.audience().tell(&Observer::on_census, record_);
}

}  // namespace heapcast
