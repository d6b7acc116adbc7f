#include "tools/analysis/forecast/busiest_part.hpp"

#include <doctest/doctest.h>

#include "models/simulate.hpp"
#include "support/near.hpp"
#include "tools/analysis/compare/compare.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::busiest_part_test {

using testing::near;

/// It fills 100,000 regions of 1 MiB, and holds the most after 61% of them.
Scenario long_program(const std::string& flags = "-Xms256m -Xmx256m") {
  Scenario scenario = parse_scenario("jvm: {jdk: 21, flags: " + flags + R"(}
workload:
  kind: statistical
  populations:
    - {name: sessions, lifetime: exponential, mean: 1000m, share: 1%}
    - {name: classes, lifetime: immortal, share: 0.02%}
    - {name: cache, lifetime: cache, capacity: 30m, share: 1%}
  phases:
    - {duration: 550s, allocation_rate: 100m/s, metaspace_loaded: 10m}
    - {duration: 30s, allocation_rate: 200m/s, capacities: {cache: 80m}}
    - {duration: 390s, allocation_rate: 100m/s, capacities: {cache: 20m}}
)");
  scenario.fit.cost = scenario.fit.live = scenario.fit.survival = 0.1;
  return scenario;
}

TEST_CASE("only a long fitted program has a part, which lies around its peak") {
  CHECK(regions_filled_by(long_program()).value() == near(100e3));
  const ProgramPart part = busiest_part(long_program(), 8000).value();
  CHECK(part.from == near(0.55));
  CHECK(part.to == near(0.63));
  CHECK_FALSE(busiest_part(long_program(), 60e3));
  Scenario written = long_program();
  written.fit = {};
  CHECK_FALSE(busiest_part(written, 8000));
}

TEST_CASE("a part begins with what the program holds by then") {
  const Scenario part = cut_to(long_program(), {0.5, 0.6});
  const RunEnd ours = simulate(part, {});
  const RunEnd whole = simulate(continued(long_program(), seconds(575)), {});
  CHECK(to_mib(ours.allocated) == near(10'000, 0.001));
  CHECK(to_seconds(ours.program_time) == near(75, 0.001));
  CHECK(ours.reachable / whole.reachable == near(1, 0.01));
  CHECK(ours.metaspace_used / whole.metaspace_used == near(1, 0.01));
}

TEST_CASE("a draw differs from the whole run as it does in the part") {
  const Summary whole{
      .collections = 1000, .full_gcs = 1, .pause_max = milliseconds(30), .peak_used = mib(250)};
  const Summary part{.collections = 100, .pause_max = milliseconds(20), .peak_used = mib(200)};
  const Summary draw{.collections = 120, .full_gcs = 2, .pause_max = milliseconds(10), .peak_used = mib(240)};
  const Summary run = whole_run_of(draw, {whole, part, 0.1, mib(256)});
  CHECK(run.collections == 1200);
  CHECK(run.full_gcs == 21);
  CHECK(run.pause_max == milliseconds(15));
  CHECK(run.peak_used == mib(256));
  CHECK(runs_out_of_memory(whole_run_of({.outcome = Outcome::out_of_memory}, {whole, part, 0.1, mib(256)})));
}

TEST_CASE("draws of a part give the ranges that whole draws give") {
  const std::vector<Forecast> both = make_forecasts({{long_program(), 9, 72e3}, {long_program(), 9, 1e7}}, 2);
  REQUIRE(both[0].part);
  REQUIRE_FALSE(both[1].part);
  for (const char* name : {"collections", "pause_total", "heap_after_gc", "elapsed"}) {
    CAPTURE(name);
    const Estimate ours = both[0].estimate(find_metric(name)).value();
    const Estimate whole = both[1].estimate(find_metric(name)).value();
    CHECK(ours.value == near(whole.value, 0.1));
    CHECK(ours.low == near(whole.low, 0.1));
    CHECK(ours.high == near(whole.high, 0.1));
  }
}

TEST_CASE("a program that runs out of memory gets whole draws") {
  const Forecast forecast = make_forecasts({{long_program("-Xmx100m"), 9, 72e3}}, 2).front();
  CHECK_FALSE(forecast.part);
  CHECK(forecast.chance(runs_out_of_memory) > 0.5);
}

TEST_CASE("the smallest heaps that a comparison finds on a part hold for the whole program") {
  Scenario scenario = long_program();
  for (WorkloadPhase& phase : std::get<StatisticalSpec>(scenario.workload).phases)
    phase.duration = phase.duration * 2;
  for (const Contender& each : compare_collectors(scenario, {}, 2).contenders) {
    CAPTURE(each.title);
    const Summary& run = each.at_smallest_heap.value().best.summary;
    CHECK(run.outcome == Outcome::completed);
    if (run.cycles > 0) CHECK_FALSE(is_in_trouble(run));
  }
}

}  // namespace heapcast::busiest_part_test
