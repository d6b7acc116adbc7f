#include <doctest/doctest.h>

#include <cmath>

#include "models/simulate.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"
#include "tools/analysis/survival/compare_predictors.hpp"
#include "tools/analysis/survival/prediction_error.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::survival_test {
namespace {

using testing::check_holds;
using testing::near;

struct Recorder : Observer {
  Interests interests() const override { return {.survival = true}; }
  void on_survival(const SurvivalRecord& survival) override { survivals.push_back(survival); }
  void on_pause(const PauseRecord& pause) override { pauses.push_back(pause); }

  std::vector<SurvivalRecord> survivals;
  std::vector<PauseRecord> pauses;
};

Scenario shipped(const std::string& name) {
  return read_scenario(HEAPCAST_SOURCE_DIR "/scenarios/" + name + ".yaml");
}

Scenario short_phase_change() {
  Scenario scenario = shipped("phase-change");
  set_key(scenario, "workload.repeat", "1");
  return scenario;
}

TEST_CASE("hotspot in shadow makes exactly the collector's predictions, and the run does not change") {
  for (const int jdk : {17, 21, 25}) {
    Scenario scenario = short_phase_change();
    scenario.jvm.jdk = jdk;
    Recorder plain;
    Recorder shadowed;
    simulate(scenario, {&plain});
    const ShadowRun run =
        run_with_shadows(scenario, {{"last_value"}, {"hotspot"}}, Registry::built_in(), {&shadowed});
    REQUIRE(plain.pauses.size() > 30);
    REQUIRE(shadowed.pauses.size() == plain.pauses.size());
    CHECK(shadowed.pauses.back().end() == plain.pauses.back().end());

    std::vector<double> by_collector(run.ages.size());
    for (const SurvivalRecord& survival : plain.survivals) {
      for (std::size_t age = 0; age < survival.eden.size(); ++age)
        by_collector.at(age) += survival.eden[age].predicted;
    }
    std::vector<double> in_shadow;
    for (const ShadowRun::Age& age : run.ages) in_shadow.push_back(age.predicted[1]);
    CHECK(in_shadow == by_collector);
  }
}

TEST_CASE("with exponential lifetimes, simulated and oracle rates are those of the closed form") {
  const Scenario scenario = parse_scenario(R"(
jvm: {flags: -Xms1g -Xmx1g -Xmn100m -XX:G1HeapRegionSize=1m}
workload:
  kind: statistical
  populations: [{name: p, lifetime: exponential, mean: 10m, share: 0.5}]
  phases: [{duration: 20s, allocation_rate: 200m/s}]
)");
  const SurvivalComparison found =
      compare_predictors(scenario, {.predictors = {{"oracle"}, {"fitted_curve"}}});
  for (const int age : {0, 1, 5, 10, 20, 40}) {
    // The region's bytes were allocated between `age` and `age + 1` MiB ago. Buffers waste about 1%.
    const double expected = 0.5 * 10 * (std::exp(-age / 10.0) - std::exp(-(age + 1) / 10.0));
    CHECK(found.simulated.by_age.at(age) == near(expected, 0.04));
    CHECK(found.predictors[0].predicted.by_age.at(age) == near(expected, 0.04));
  }
  CHECK(found.predictors[0].error.mean_absolute < 0.01);
  CHECK(found.predictors[1].predicted.over_time.back() / mib(5) == near(1, 0.05));
}

TEST_CASE("the oracle foresees a change of phase, which the others need pauses to learn") {
  const ComparisonRequest request{
      .predictors = {{"oracle"}, {"last_value"}, {"hotspot"}}, .seeds = 2, .jobs = 2};
  const SurvivalComparison found = compare_predictors(short_phase_change(), request);
  REQUIRE(found.phase_changes.size() == 1);
  CHECK(found.phase_changes[0] > seconds(30));
  CHECK(found.phase_changes[0] < seconds(35));
  const auto recovery = [&](int i) { return found.predictors[i].error.recovery_pauses.value_or(-1); };
  CHECK(recovery(0) == 0);
  CHECK(recovery(1) > 0);
  CHECK(recovery(2) >= recovery(1));
  CHECK(found.predictors[0].error.mean_absolute < found.predictors[2].error.mean_absolute / 3);
}

TEST_CASE("prediction errors are shares of the bytes that survived") {
  ShadowRun run;
  for (const double predicted : {12.0, 10.0, 6.0, 9.0})
    run.pauses.push_back({.eden = 100, .simulated = 10, .predicted = {predicted}});
  const PredictionError error = prediction_error({run}, 0, KMeansSpec());
  CHECK(error.bias == near(-3.0 / 40));
  CHECK(error.mean_absolute == near(7.0 / 40));
  CHECK(error.median_absolute == near(0.15));
  CHECK(error.under_share == 0.5);
  CHECK(error.under_size == 0.25);
  CHECK_FALSE(error.recovery_pauses);
}

TEST_CASE("eager scan states cost serial time, and leave the same survivors as lazy ones") {
  Scenario scenario = shipped("scan-states");
  set_key(scenario, "workload.loops", "1");
  Recorder eager;
  Recorder lazy;
  simulate(scenario, {&eager});
  scenario.heuristics.scan_states = ScanStates::lazy;
  simulate(scenario, {&lazy});
  // Both come to their first pause with the same heap.
  const auto rates = [](const Recorder& run) {
    std::vector<double> all;
    for (const SurvivalRecord::Rate& rate : run.survivals.at(0).eden) all.push_back(rate.simulated);
    return all;
  };
  CHECK(rates(eager) == rates(lazy));
  CHECK(eager.pauses[0].ages == lazy.pauses[0].ages);
  const auto other = [](const Recorder& run) {
    return run.pauses.back().times.value_or(EvacuationTimes()).other;
  };
  REQUIRE(eager.pauses.back().workers == 128);
  CHECK(other(eager) / other(lazy) >= 1.5);
}

TEST_CASE("heapcast survival prints both tables, and a log beside the simulation") {
  const testing::Sandbox sandbox;
  const std::string scenario = " $SOURCE/scenarios/phase-change.yaml --set workload.repeat=1 ";
  REQUIRE(sandbox.run("run" + scenario + "--outputs log --out real").status == 0);
  const auto result = sandbox.run("survival" + scenario +
                                  "real/gc.log --seeds 1 --predictors hotspot,window_quantile:window=3");
  REQUIRE(result.status == 0);
  for (const char* part : {"Pauses to recover", "Over the goal", "window_quantile:window=3", "Logged"})
    check_holds(result.out, part);
  const auto row = [&](const std::string& label) {
    const std::size_t from = result.out.find(label) + std::string("Simulated").size();
    return result.out.substr(from, result.out.find('\n', from) - from);
  };
  CHECK(row("Logged") == row("Simulated"));
  CHECK(sandbox.has("heapcast-out/survival.json"));

  for (const auto& [words, message] :
       {std::pair("--predictors orakel", "oracle"),
        {"--predictors last_value:x=1", "factor"},
        {"-XX:+UseShenandoahGC", "only a collector with a young generation"}}) {
    const auto refused = sandbox.run("survival" + scenario + words);
    CHECK(refused.status == 2);
    check_holds(refused.err, message);
  }
}

}  // namespace
}  // namespace heapcast::survival_test
