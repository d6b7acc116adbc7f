#include "tools/analysis/judge/judge.hpp"

#include <doctest/doctest.h>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/judge/rule.hpp"
#include "tools/analysis/judge/scores.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/shipped.hpp"

namespace heapcast::testing::judge_test {

constexpr std::size_t missed_goals = 1;
constexpr std::size_t time_paused = 3;

Summary run_that_pauses(double total_ms) {
  Summary run;
  run.outcome = Outcome::completed;
  run.pause_total = milliseconds(total_ms);
  return run;
}

TEST_CASE("a rule's change is taken seed by seed, with Student's range") {
  const std::vector<Summary> runs{run_that_pauses(50), run_that_pauses(40), run_that_pauses(150),
                                  run_that_pauses(120)};
  const RuleScore score =
      score_program("two seeds", {{{&runs.at(0), &runs.at(1)}}, {{&runs.at(2), &runs.at(3)}}});
  const RelativeChange change = score.changes[time_paused].value();
  CHECK(change.value == near(-0.2, 1e-9));
  // The differences are -10% and -30% of the mean, and t is 3.078 at one degree of freedom.
  CHECK(change.range.value()[1] == near(0.1078, 1e-3));
  CHECK_FALSE(score.changes[missed_goals].has_value());
}

TEST_CASE("a rule gains nothing by running out of memory early") {
  std::vector<Summary> runs{run_that_pauses(100), run_that_pauses(1), run_that_pauses(100),
                            run_that_pauses(110)};
  runs[1].outcome = Outcome::out_of_memory;
  const RuleScore score =
      score_program("one seed", {{{&runs.at(0), &runs.at(1)}, {&runs.at(2), &runs.at(3)}}});
  CHECK(score.changes[time_paused].value().value == near(0.1, 1e-9));
  CHECK(score.runs_in_trouble == 1);
}

TEST_CASE("a fitted program runs until its old generation has been collected") {
  // Its log has 28 young pauses and no marking, so promoting would cost a rule nothing.
  const Scenario orders = find_shipped_scenario("real-orders").parse();
  const Judgement judgement = judge_rules({.programs = {orders}, .rules = {"tenuring=mortality"}});
  CHECK(judgement.baselines.front().means[time_paused].value() >
        2 * to_ms(summarize_run(orders).pause_total));
}

TEST_CASE("a rule sets heuristics and flags, or says what is wrong with it") {
  const Scenario cache = find_shipped_scenario("cache").parse();
  const Scenario ruled = with_rule(cache, "young_sizing=feedback:window=7 -XX:G1ConfidencePercent=25");
  CHECK(ruled.heuristics.young_sizing.parameters.at("window") == 7);
  CHECK(ruled.jvm.flags.back() == "-XX:G1ConfidencePercent=25");
  check_holds(input_error_of([&] { with_rule(cache, "young_sizin=feedback"); }),
              "did you mean 'young_sizing'?");
  check_holds(input_error_of([&] { with_rule(cache, "feedback"); }), "DECISION=NAME");
}

TEST_CASE("a tighter goal is missed less often, and another collector's rule changes nothing") {
  const Judgement judgement =
      judge_rules({.programs = {find_shipped_scenario("real-cache").parse()},
                   .rules = {"young_sizing=feedback:least=1.3", "parallel_survivors=hotspot"},
                   .goal_shares = {0.6},
                   .seeds = 3});
  CHECK(judgement.rules[0].overall.changes[missed_goals].value().value < -0.25);
  CHECK_FALSE(judgement.rules[0].changes_nothing);
  CHECK(judgement.rules[1].changes_nothing);
}

TEST_CASE("every program of the library opens, and says how well it fits") {
  REQUIRE(library_scenarios().size() >= 15);
  for (const ShippedScenario& program : library_scenarios()) {
    CHECK(program.parse().fit.cost > 0);
    CHECK(program.question().ends_with("%)"));
  }
}

}  // namespace heapcast::testing::judge_test
