#include "tools/collectors/g1/fit/other_costs.hpp"

#include <doctest/doctest.h>

#include "support/near.hpp"
#include "support/story.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/collectors/g1/fit/history.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::fit::other_costs_test {

using testing::near;

Scenario cache_program() {
  const Population cache{.name = "a", .lifetime = Lifetime::cache, .capacity = mib(30), .share = 0.1};
  return {.jvm = {.jdk = 21, .flags = split_flags("-Xms192m -Xmx192m -XX:+AlwaysPreTouch")},
          .workload = testing::steady_program(40, {cache})};
}

TEST_CASE("pre-touching shows what a page fault costs") {
  const auto fitted = [](const char* flags, bool from_jvm_start) {
    Costs costs;
    GcLog log{.from_jvm_start = from_jvm_start};
    log.program_start = milliseconds(15 + 1024 * 0.56);
    fit_first_touch(log, Jvm({.flags = split_flags(flags)}), 2, costs);
    return to_ms(costs.first_touch_per_mib);
  };
  // Two workers take 0.56 of the time that one takes.
  CHECK(fitted("-Xms1g -XX:+AlwaysPreTouch", true) == near(1));
  CHECK(fitted("-Xms1g -XX:+AlwaysPreTouch", false) == near(0.25));
  CHECK(fitted("-Xms1g", true) == near(0.25));
}

TEST_CASE("logged Full GCs show their cost beside that of copying") {
  Scenario scenario = cache_program();
  scenario.costs.full_gc_factor = 3;
  auto& program = std::get<StatisticalSpec>(scenario.workload);
  program.phases[0].duration = seconds(4);
  program.phases[0].then_collect = "System.gc()";
  program.repeat = 20;
  const GcLog log = record_run(scenario).log;
  Costs costs;
  fit_full_gcs(read_history(log, Jvm(scenario.jvm)), 2, 2, costs);
  CHECK(costs.full_gc_factor == near(3, 0.15));
}

TEST_CASE("slow mixed pauses are put down to cards that refer into old regions") {
  const auto found_for = [](double times_copying) {
    Scenario scenario = cache_program();
    set_old_cards(times_copying, scenario.costs);
    const GcLog log = record_run(scenario).log;
    return old_cards_relative_to_copying(calibrate(log, {.flags = scenario.jvm.flags}).scenario.costs);
  };
  CHECK(found_for(0) < 0.3);
  CHECK(found_for(4) > 2);
}

}  // namespace heapcast::fit::other_costs_test
