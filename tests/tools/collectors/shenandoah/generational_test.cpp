#include <doctest/doctest.h>

#include "models/jvm/flag_words.hpp"
#include "support/gc_logs.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/analysis/survival/census_comparison.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::shenandoah::generational_log_test {

using testing::near;

TEST_CASE("a plain log of generational Shenandoah gives the mode and the collections of the detailed one") {
  const std::string text = testing::recorded_log_text("orders-shenandoah-generational");
  const GcLog detailed = testing::runs_in({text}).at(0);
  CHECK(detailed.unknown_lines.count == 0);
  CHECK(summarize_log(detailed).collections == 27);
  CHECK(std::ranges::count(detailed.cycles, CycleOutcome::cancelled, &CycleRecord::outcome) == 0);

  const GcLog plain = testing::runs_in({testing::with_each_line(text, [](const std::string& line) {
                        return line.find("[gc  ") != std::string::npos ? line + '\n' : "";
                      })}).at(0);
  CHECK(summarize_log(plain).collections == 27);
  CHECK(Jvm(calibrate(plain).scenario.jvm).text("ShenandoahGCMode") == "generational");
}

TEST_CASE(
    "a real database under generational Shenandoah is foreseen in half the heap and in three times as much") {
  Scenario orders =
      calibrate(read_gc_logs({testing::recorded_log_path("orders-shenandoah-generational")})).scenario;
  // The real runs had 77.5 collections and 96 MiB after them, and 7 and 173 MiB.
  orders.jvm.flags = add_flags(orders.jvm.flags, {"-Xms176m", "-Xmx176m"});
  const Summary tight = summarize_run(orders);
  CHECK(tight.collections == near(77.5, 0.25));
  CHECK(to_mib(tight.mean_heap_after.value()) == near(96, 0.25));
  orders.jvm.flags = add_flags(orders.jvm.flags, {"-Xms1080m", "-Xmx1080m"});
  const Summary roomy = summarize_run(orders);
  CHECK(roomy.collections == near(7, 0.25));
  CHECK(to_mib(roomy.mean_heap_after.value()) == near(173, 0.25));
}

TEST_CASE("a census is set beside the true survival, under either concurrent collector") {
  Scenario scenario = parse_scenario(R"(
jvm: {jdk: 25, flags: -Xms256m -Xmx256m}
workload:
  kind: statistical
  populations: [{name: kept, lifetime: immortal, share: 1%}]
  phases: [{duration: 30s, allocation_rate: 150m/s}]
)");
  for (const char* flags : {"-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational", "-XX:+UseZGC"}) {
    scenario.jvm.flags = add_flags({"-Xms256m", "-Xmx256m"}, split_flags(flags));
    const CensusComparison census = compare_census(scenario, 2, 2);
    REQUIRE(census.ages.size() > 1);
    for (const CensusComparison::Age& age : census.ages) CHECK(age.simulated == near(1, 1e-3));
    // What is promoted leaves the census, although nothing dies.
    CHECK(census.ages.back().estimated < 0.5);
  }
}

}  // namespace heapcast::shenandoah::generational_log_test
