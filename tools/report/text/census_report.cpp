#include "tools/report/text/census_report.hpp"

#include <fmt/format.h>

#include "tools/report/text/prose.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {

std::vector<std::string> census_answer(const CensusComparison& census) {
  const CensusComparison::Age* worst = census.most_wrong();
  if (worst == nullptr) return {"The run has too few young cycles for any object to be seen twice."};
  return {fmt::format("The collector's estimate is furthest off at age {}: it expects {} to survive a cycle, "
                      "and {} does.",
                      worst->age, human_share(worst->estimated), human_share(worst->simulated)),
          fmt::format("It chooses a tenuring threshold of {} on average. It counts only young objects, so "
                      "from that age on it mistakes promoted objects for dead ones.",
                      human_number(census.mean_threshold))};
}

std::string census_text(const CensusComparison& census) {
  TextTable table({Align::right});
  table.add_row({"Age", "Live", "Estimated survival", "Simulated survival", "Cycles that promote it"});
  for (const CensusComparison::Age& age : census.ages) {
    table.add_row({std::to_string(age.age), human_size(age.mean_live), human_share(age.estimated),
                   human_share(age.simulated), human_share(age.promoted_share)});
  }
  return fmt::format("{}\n{}\nMeans over {} of {}.\n{}", printable(census.title),
                     paragraphs(census_answer(census)), counted(census.cycles, "young cycle"),
                     counted(census.seeds, "run"), table.render("  "));
}

std::string census_json(const CensusComparison& census) {
  auto ages = nlohmann::ordered_json::array();
  for (const CensusComparison::Age& age : census.ages) {
    ages.push_back({{"age", age.age},
                    {"live_bytes", age.mean_live.count()},
                    {"estimated_survival_share", json_value(MetricUnit::share, age.estimated)},
                    {"simulated_survival_share", json_value(MetricUnit::share, age.simulated)},
                    {"promoting_cycles_share", json_value(MetricUnit::share, age.promoted_share)}});
  }
  return json_text({{"title", census.title},
                    {"seeds", census.seeds},
                    {"cycles", census.cycles},
                    {"mean_tenuring_threshold", json_value(MetricUnit::share, census.mean_threshold)},
                    {"ages", ages}});
}

}  // namespace heapcast
