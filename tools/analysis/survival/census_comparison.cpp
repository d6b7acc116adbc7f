#include "tools/analysis/survival/census_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "models/simulate.hpp"
#include "tools/analysis/summary/run_title.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/parallel.hpp"

namespace heapcast {
namespace {

struct CensusList : Observer {
  Interests interests() const override { return {.census = true}; }
  void on_progress(double /*share*/) override { throw_if_interrupted(); }
  void on_census(const CensusRecord& census) override { records.push_back(census); }

  std::vector<CensusRecord> records;
};

CensusComparison::Age mean_at_age(const std::vector<CensusRecord>& records, int age) {
  CensusComparison::Age mean{.age = age};
  const auto count = static_cast<double>(records.size());
  double live = 1;
  for (const CensusRecord& record : records) {
    const CensusRecord::Cohort& cohort = record.by_age.at(age);
    live += cohort.live.real();
    mean.estimated += cohort.estimated * cohort.live.real();
    mean.simulated += cohort.simulated * cohort.live.real();
    mean.promoted_share += age >= record.threshold ? 1 / count : 0;
  }
  mean.mean_live = Bytes::truncated((live - 1) / count);
  mean.estimated /= live;
  mean.simulated /= live;
  return mean;
}

}  // namespace

const CensusComparison::Age* CensusComparison::most_wrong() const {
  const auto misjudged = [](const Age& each) {
    return each.mean_live * (std::abs(each.estimated - each.simulated) * (1 - each.promoted_share));
  };
  return ages.empty() ? nullptr : &*std::ranges::max_element(ages, {}, misjudged);
}

CensusComparison compare_census(const Scenario& scenario, int seeds, int jobs) {
  std::vector<CensusList> runs(seeds);
  parallel_for(seeds, jobs, [&](std::int64_t index) {
    Scenario seeded = scenario;
    seeded.seed += index;
    simulate(seeded, {&runs[index]});
  });
  std::vector<CensusRecord> records;
  for (const CensusList& run : runs) records.insert(records.end(), run.records.begin(), run.records.end());

  CensusComparison result{
      .title = run_title(scenario, Jvm(scenario.jvm)), .seeds = seeds, .cycles = std::ssize(records)};
  for (const CensusRecord& record : records)
    result.mean_threshold += record.threshold / static_cast<double>(result.cycles);
  for (int age = 0; age < oldest_age && !records.empty(); ++age) {
    if (const CensusComparison::Age mean = mean_at_age(records, age); mean.mean_live.positive())
      result.ages.push_back(mean);
  }
  return result;
}

}  // namespace heapcast
