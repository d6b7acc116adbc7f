#include "tools/analysis/sweep/plan.hpp"

#include <set>

#include "models/jvm/flag_words.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/analysis/sweep/plan_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing {
namespace {

const std::string plan_yaml = "jvm: {flags: -Xms384m -Xmx384m}\nworkload: {kind: kmeans}\n";

Axis axis_of(const std::string& text) {
  return parse_axis(text, parse_scenario(plan_yaml));
}

SweepPlan plan_with(const std::vector<std::string>& axes) {
  SweepPlan plan{.scenario = parse_scenario(plan_yaml)};
  for (const std::string& text : axes) plan.axes.push_back(axis_of(text));
  return plan;
}

SweepPlan plan_from_text(const std::string& text) {
  const Sandbox box;
  box.write("s.yaml", text);
  return plan_from_file(read_scenario_file(box.path("s.yaml")));
}

}  // namespace

TEST_CASE("lists and ranges give the values that a person would have typed") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Xmx=1g, 1.5g", "1g 1.5g"},
      {"-XX:ParallelGCThreads=1..4,8", "1 2 3 4 8"},
      {"heap=256m..2g:factor=2", "256m 512m 1g 2g"},
      {"heap=256m..1g:step=300m", "256m 556m 856m"},
      {"heap=100m..1g:count=3:log", "100m 320m 1g"},
      {"MaxGCPauseMillis=1..4:count=7:log", "1 2 3 4"},
      {"workload.speed=1..2:count=5", "1 1.25 1.5 1.75 2"},
      {"workload.speed=0.1..0.3:step=0.1", "0.1 0.2 0.3"},
      {"workload.points=1e6..3e6:step=1e6", "1000000 2000000 3000000"},
      {"machine.costs.remark=0..2ms:count=3", "0 1ms 2ms"},
      {"machine.costs.serial_share=10%..30%:step=10%", "10% 20% 30%"},
      {"workload.cluster_shares=[0.5,0.5],[1]", "[0.5,0.5] [1]"},
  };
  for (const auto& [text, values] : cases) CHECK(join(axis_of(text).values, " ") == values);
}

TEST_CASE("a bad axis is refused with its mend") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Xmx", "NAME=V1,V2"},
      {"MaxGCPauseMilis=5", "did you mean 'MaxGCPauseMillis'?"},
      {"workload.pionts=5", "did you mean 'points'?"},
      {"workload.points=5,-1", "out of range"},
      {"MaxGCPauseMillis=5,fast", "cannot be 'fast'"},
      {"Xmx=512", "needs a unit"},
      {"Xmx=1g,,2g", "empty"},
      {"Xmx=1g,1g", "twice"},
      {"Xmx=1g..4g", ":step=X"},
      {"Xmx=4g..1g:count=3", "smaller end first"},
      {"Xmx=1g..4g:factor=1", "above 1"},
      {"Xmx=1g..4g:step=0", "above 0"},
      {"G1ReservePercent=0..50:count=3:log", "begin above 0"},
      {"workload.points=1..1e9", "1000000000 values"},
      {"collector=cms", "unknown collector"},
      {"seed=1,2", "--seeds"},
  };
  for (const auto& bad : cases) check_holds(input_error_of([&] { axis_of(bad.first); }), bad.second);
  check_holds(input_error_of([] { check_plan(plan_with({"heap=1g", "Xmx=2g"})); }), "set the same thing");
  check_holds(input_error_of([] {
                check_plan(plan_with({"heuristics.tenuring.x=1", "heuristics.tenuring=hotspot"}));
              }),
              "give it first");
  check_holds(input_error_of([] {
                check_plan(plan_with({"workload.points=1..10000", "workload.loops=1..1000"}));
              }),
              "10,000,000 points");
}

TEST_CASE("the seed changes fastest, the first axis slowest, and flags are added to the scenario's") {
  SweepPlan plan = plan_with({"Xmx=128m,1.5g", "jdk=17,21,25"});
  plan.seeds = 2;
  REQUIRE(plan.runs() == 12);
  CHECK(join_flags(plan.scenario_of(0).jvm.flags) == "-Xms128m -Xmx128m");
  const Scenario ninth = plan.scenario_of(9);
  CHECK(join_flags(ninth.jvm.flags) == "-Xms384m -Xmx1536m");
  CHECK(ninth.jvm.jdk == 21);
  CHECK(ninth.seed == 2);
}

TEST_CASE("a sample takes no point twice, and covers every axis") {
  SweepPlan plan =
      plan_with({"workload.points=1..1000", "workload.loops=1..1000", "workload.iterations=1..10"});
  plan.sample = 500;
  std::set<std::vector<std::size_t>> points;
  std::set<std::size_t> of_last_axis;
  for (std::int64_t i = 0; i < plan.points(); ++i) {
    points.insert(plan.positions(i));
    of_last_axis.insert(plan.positions(i).back());
  }
  CHECK(points.size() == 500);
  CHECK(of_last_axis.size() == 10);
  CHECK(points.rbegin()->front() >= 998);
}

TEST_CASE("shards hold every run once, and differ in size by one at most") {
  for (const int count : {1, 2, 3, 7, 50}) {
    std::multiset<std::int64_t> runs;
    for (int number = 1; number <= count; ++number) {
      const Shard shard{number, count};
      CHECK(shard.size(31) - 31 / count <= 1);
      for (std::int64_t i = 0; i < shard.size(31); ++i) {
        runs.insert(shard.run_at(i));
        CHECK(Shard::holding(shard.run_at(i), count) == shard);
      }
    }
    CHECK(runs.size() == 31);
    CHECK(std::set(runs.begin(), runs.end()).size() == 31);
    CHECK(*runs.rbegin() == 30);
  }
  for (const char* bad : {"0/2", "3/2", "2", "a/b"}) CHECK_THROWS_AS(parse_shard(bad), InputError);
}

TEST_CASE("a sweep block is read, and written so that it reads back the same") {
  const SweepPlan plan = plan_from_text(plan_yaml + R"(sweep:
  seeds: 3
  sample: 5
  vary:
    heap: {from: 1g, to: 4g, count: 3, log: true}
    MaxGCPauseMillis: 10..30:step=10
    jvm.flags: ["-Da=b,c -Xmn1g", -XX:NewRatio=3]
    heuristics.tenuring: [hotspot, {name: other, age: 2}]
)");
  REQUIRE(plan.axes.size() == 4);
  CHECK(join(plan.axes[0].values, " ") == "1g 2g 4g");
  CHECK(join(plan.axes[1].values, " ") == "10 20 30");
  CHECK(plan.axes[2].values[0] == "-Da=b,c -Xmn1g");
  CHECK(plan.axes[3].values[1] == "{name: other, age: 2}");
  CHECK(plan.runs() == 15);

  SweepPlan again = plan_from_text(write_plan(plan));
  CHECK(write_plan(again) == write_plan(plan));
  again.scenario.name = "renamed";
  CHECK(plan_fingerprint(again) == plan_fingerprint(plan));
  again.scenario.costs.noise = 0.1;
  CHECK(plan_fingerprint(again) != plan_fingerprint(plan));

  check_holds(
      input_error_of([] { plan_from_text(plan_yaml + "sweep:\n  vary:\n    Xmx: [1g]\n    Xmz: [1g]"); }),
      "s.yaml:6: sweep: Xmz");
  check_holds(input_error_of([] { plan_from_text(plan_yaml + "sweep: {Xmx: [1g]}"); }), "under `vary:`");
}

}  // namespace heapcast::testing
