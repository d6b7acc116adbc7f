#include <doctest/doctest.h>

#include <map>
#include <set>

#include "support/story.hpp"

namespace heapcast::shenandoah::stall_causes_test {

struct Stalls : Observer {
  void on_stall_record(const StallRecord& stall) override {
    by_cause[stall.wait.cause] += stall.duration;
    waits.insert(stall.wait.since);
    ++parts;
  }

  std::map<StallCause, Duration> by_cause;
  std::set<Duration> waits;
  std::size_t parts = 0;
  Duration in_summary;
};

Stalls stalls_of(const StatisticalSpec& program, const std::string& flags) {
  const Scenario scenario{
      .jvm = {.jdk = 21,
              .flags = split_flags("-XX:+UseShenandoahGC -XX:+UnlockExperimentalVMOptions -Xmx64m " + flags)},
      .workload = program};
  Stalls stalls;
  stalls.in_summary = simulate(scenario, {&stalls}).stalled;
  return stalls;
}

StatisticalSpec hurried_program(double mib_per_second) {
  return {.populations = {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(16), .share = 0.1}},
          .phases = {{.duration = seconds(0.3), .allocation_rate = {mib(mib_per_second).real()}}}};
}

void check_all_are(const Stalls& stalls, StallCause cause) {
  CHECK(stalls.by_cause == std::map<StallCause, Duration>{{cause, stalls.in_summary}});
}

TEST_CASE("the pacer's stalls are put down to pacing") {
  const Stalls stalls = stalls_of(hurried_program(2000), "");
  check_all_are(stalls, StallCause::pacing);
  CHECK(stalls.waits.size() < stalls.parts);
}

TEST_CASE("System.gc() is one wait for a requested collection, however many phases that has") {
  StatisticalSpec program = testing::steady_program(0.01);
  program.phases[0].then_collect = "System.gc()";
  const Stalls stalls = stalls_of(program, "");
  check_all_are(stalls, StallCause::requested_collection);
  CHECK(stalls.waits.size() == 1);
  CHECK(stalls.parts > 3);
}

TEST_CASE("an allocation that fails too late to cancel the cycle waits for its end") {
  // The heap has to fill in a cycle's last short phases, which only some rates hit.
  Duration waited;
  for (int mib_per_second = 1000; mib_per_second < 200'000; mib_per_second += mib_per_second / 4) {
    StatisticalSpec program = hurried_program(mib_per_second);
    program.populations.clear();
    program.phases[0].duration = seconds(1000.0 / mib_per_second);
    Stalls stalls = stalls_of(program, "-XX:-ShenandoahPacing");
    CHECK(stalls.by_cause[StallCause::failed_allocation] == stalls.in_summary);
    waited += stalls.in_summary;
  }
  CHECK(waited.positive());
}

}  // namespace heapcast::shenandoah::stall_causes_test
