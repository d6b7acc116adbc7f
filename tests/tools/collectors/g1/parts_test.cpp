#include <doctest/doctest.h>

#include <algorithm>

#include "support/near.hpp"
#include "support/story.hpp"
#include "tools/collectors/g1/fit/failed_pauses.hpp"
#include "tools/collectors/g1/fit/history.hpp"
#include "tools/collectors/parts/fit/inversion/censuses.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

// The parts of the fit to a G1 log, on simulated logs whose program is known.
namespace heapcast::fit::g1_parts_test {

using testing::near;
using testing::steady_program;

struct Fitted {
  Fitted(const StatisticalSpec& program, const std::string& flags, int jdk = 21)
      : Fitted({.jvm = {.jdk = jdk, .flags = split_flags(flags)}, .workload = program}) {}
  explicit Fitted(const Scenario& scenario) : log(record_run(scenario).log) { fit(scenario); }

  void fit(const Scenario& scenario) {
    history = read_history(log, Jvm(scenario.jvm));
    estimate_failed_pauses(history, scenario.costs, scenario.jvm.cpus);
    survival = fit_survival(history, oldest_age);
    old = read_old_data(history, survival, 0.05);
  }

  GcLog log;
  History history;
  SurvivalFit survival;
  OldData old;
};

Population pool(Lifetime lifetime, double capacity_mib, double share) {
  return {.name = "pool", .lifetime = lifetime, .capacity = mib(capacity_mib), .share = share};
}

TEST_CASE("a backlog that swells and drains is fitted as one share, with drops") {
  StatisticalSpec program = steady_program(4, {pool(Lifetime::queue, 40, 0.04)});
  program.phases.push_back({.duration = seconds(0.5),
                            .allocation_rate = program.phases[0].allocation_rate,
                            .capacities = {{"pool", mib(7)}}});
  program.repeat = 6;
  const Fitted fitted(program, "-Xms512m -Xmx512m -Xmn160m -XX:SurvivorRatio=2");
  CHECK(fitted.survival.drops.size() >= 4);
  for (std::size_t i = 0; i + 1 < fitted.survival.shares.size(); ++i)
    CHECK(fitted.survival.shares[i][lasting] == near(0.04, 0.1));
}

TEST_CASE("lifetimes that merely decay are not taken for drops") {
  const Fitted fitted(steady_program(30, {{.name = "a", .mean = mib(140), .share = 0.08}}),
                      "-Xms512m -Xmx512m -Xmn100m");
  CHECK(fitted.survival.drops.empty());
}

TEST_CASE("overflow alone is not taken for survivors that promoted objects hold") {
  const Fitted fitted(steady_program(30, {{.name = "a", .mean = mib(40), .share = 0.4}}),
                      "-Xms512m -Xmx512m -Xmn60m");
  REQUIRE(std::ranges::count(fitted.history.intervals, true, &Interval::overflowed) > 20);
  CHECK(fitted.survival.held_after_overflow == 0);
}

TEST_CASE("what a pause promotes was alive, whatever a later census finds") {
  const Fitted fitted(steady_program(10, {pool(Lifetime::queue, 100, 0.05)}),
                      "-Xms512m -Xmx512m -Xmn100m -XX:MaxTenuringThreshold=1");
  const Interval& interval = fitted.history.intervals.at(4);
  CHECK(fitted.old.tenured.least_live[4] == near(to_mib(interval.pause->insight->copied), 0.05));
}

TEST_CASE("pauses that run out of space neither upset the shares nor the censuses") {
  for (const int jdk : {21, 25}) {
    CAPTURE(jdk);
    // What a failed pause traced is read off its length, so that is kept free of noise.
    const Fitted fitted({.jvm = {.jdk = jdk, .flags = split_flags("-Xms256m -Xmx256m -Xmn130m")},
                         .costs = {.noise = 0},
                         .workload = steady_program(100, {pool(Lifetime::queue, 40, 0.09)})});
    REQUIRE(std::ranges::count(fitted.log.pauses, true, &PauseRecord::evacuation_failed) > 2);
    for (std::size_t i = 0; i < fitted.survival.shares.size(); ++i) {
      if (fitted.history.intervals[i].allocated > 50)
        CHECK(fitted.survival.shares[i][lasting] == near(0.09, 0.3));
    }
    REQUIRE(fitted.old.tenured.censuses.size() > 2);
    for (const Census& census : fitted.old.tenured.censuses) CHECK(census.live == near(44, 0.25));
  }
}

TEST_CASE("a cycle that the log cuts off before its Cleanup is no census") {
  const Scenario scenario{.jvm = {.jdk = 21, .flags = split_flags("-Xms256m -Xmx256m -Xmn8m")},
                          .costs = {.rebuild_share = 20},
                          .workload = steady_program(30, {pool(Lifetime::cache, 60, 0.05)})};
  Fitted fitted(scenario);
  std::vector<PauseRecord>& pauses = fitted.log.pauses;
  const auto cleanup = std::ranges::find(pauses, PauseKind::cleanup, &PauseRecord::kind);
  REQUIRE(cleanup != pauses.end());
  REQUIRE(cleanup[-1].kind == PauseKind::young);
  fitted.log.end = cleanup->start;
  pauses.erase(cleanup, pauses.end());
  fitted.fit(scenario);
  CHECK(fitted.old.tenured.censuses.empty());
}

TEST_CASE("data that only dead arrays keep is told from a queue that is as long") {
  const Population arrays{.name = "arrays",
                          .lifetime = Lifetime::fixed,
                          .mean = mib(20),
                          .share = 0.02,
                          .shape = Shape::reference_array,
                          .size = kib(900)};
  StatisticalSpec program = steady_program(100, {pool(Lifetime::queue, 4, 0.06), arrays});
  program.populations[0].held_by = "arrays";
  CHECK(Fitted(program, "-Xms256m -Xmx256m -XX:MaxTenuringThreshold=1").old.held_by_arrays);
  program.populations[0] = pool(Lifetime::queue, 50, 0.06);
  CHECK_FALSE(Fitted(program, "-Xms256m -Xmx256m -XX:MaxTenuringThreshold=1").old.held_by_arrays);
}

TEST_CASE("the share of regions that fail shows how much copying takes from one at a time") {
  for (const Bytes truth : {kib(4), kib(200)}) {
    const Fitted fitted({.jvm = {.jdk = 21, .flags = split_flags("-Xms256m -Xmx256m -Xmn130m")},
                         .costs = {.live_data_per_visit = truth},
                         .workload = steady_program(300, {pool(Lifetime::queue, 40, 0.09)})});
    const Bytes found = fit_live_data_per_visit(fitted.history, fitted.survival);
    CAPTURE(found.count());
    CHECK((truth < kib(14) ? found < kib(14) : found > kib(50)));
  }
}

TEST_CASE("between two censuses, a pool that dies by age loses a burst as soon as it lost the last") {
  const std::vector<double> none(8);
  PoolHistory history{.allocated = std::vector<double>(8, 100),
                      .inflow = {0, 40, 0, 0, 0, 0, 0, 40},
                      .freed_early = none,
                      .least_live = none,
                      .censuses = {{1, 40}, {7, 40}}};
  CHECK(fit_pool(history).queue_capacity[3] == near(40 - 40.0 / 6));
  history.dies_by_age = true;
  CHECK(fit_pool(history).queue_capacity[3] == 0);
}

TEST_CASE("a pool that marking finds steady does not grow on the way to a System.gc()") {
  const std::vector<double> none(12);
  const PoolFit fit = fit_pool({.allocated = std::vector<double>(12, 100),
                                .inflow = std::vector<double>(12, 10),
                                .freed_early = none,
                                .least_live = none,
                                .censuses = {{2, 20}, {7, 20}, {11, 5, true}}});
  // The prior's 0.75 has a sixth of the say, for 30 MiB.
  CHECK(fit.peak_live == near(20 + 30 * 0.75 / 6));
}

}  // namespace heapcast::fit::g1_parts_test
