#include <doctest/doctest.h>

#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/fit/calibration_file.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/text.hpp"

namespace heapcast::joint_fit_test {

using testing::check_holds;
using testing::input_error_of;
using testing::near;

Scenario with(Scenario scenario, const std::string& flags) {
  scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(flags));
  return scenario;
}

/// It promotes 4% of 6 GiB, of which 60 MiB are alive at a time. In this heap no marking shows that.
Scenario sessions() {
  StatisticalSpec program{
      .populations = {{.name = "requests", .mean = mib(10), .share = 0.3},
                      {.name = "sessions", .lifetime = Lifetime::queue, .capacity = mib(60), .share = 0.04}},
      .phases = {{.duration = seconds(20), .allocation_rate = {mib(300).real()}}}};
  return {.jvm = {.jdk = 21, .flags = split_flags("-Xms1g -Xmx1g -Xmn100m -XX:MaxTenuringThreshold=1")},
          .workload = program};
}

FurtherLog run_of(const Scenario& scenario) {
  return {record_run(scenario).log, scenario.jvm.flags};
}

Calibration fit_to(const Scenario& scenario, std::vector<FurtherLog> also = {}, int jobs = 1) {
  return calibrate(record_run(scenario).log,
                   {.flags = scenario.jvm.flags, .also = std::move(also), .jobs = jobs});
}

Estimate estimate_of(const Scenario& scenario, std::string_view metric) {
  return make_forecast(scenario, 2).estimate(find_metric(metric)).value();
}

GcLog recorded(const std::string& name) {
  return read_gc_logs({testing::recorded_log_path(name)});
}

TEST_CASE("the objective is the logarithm of Student's t with four degrees of freedom") {
  CHECK(fit::miss_cost(0) == 0);
  CHECK(fit::miss_cost(-2) == near(2.5 * std::log(2)));
  CHECK(fit::miss_weight(2) == near(0.625));
}

TEST_CASE("a run's figures are compared per byte allocated, or as they are") {
  const fit::Observations real{{{"count", 8, 2, 0.1, true}, {"mean", 3, 1, 0.1}, {"unseen", 1, 1, 0.1}},
                               mib(99)};
  const fit::Observations twice_as_long{{{"mean", 7}, {"count", 16}}, mib(199)};
  const fit::Misses misses = fit::misses_of(real, twice_as_long);
  CHECK(misses[0] == 0);
  CHECK(misses[1].value() == near(std::log(2)));
  CHECK_FALSE(misses[2]);
}

TEST_CASE("a fit gives the same bytes for any number of jobs") {
  const std::vector also{run_of(with(sessions(), "-Xmx256m"))};
  CHECK(write_calibration(fit_to(sessions(), also, 1)) == write_calibration(fit_to(sessions(), also, 3)));
}

TEST_CASE("a second log narrows the range, which still holds the truth") {
  const std::string change = "-XX:+UseShenandoahGC -Xmx512m -Xms512m";
  const double truth = to_ms(summarize_run(with(sessions(), change)).cycle_time);
  const Estimate alone = estimate_of(with(fit_to(sessions()).scenario, change), "cycle_time");
  const Scenario joined = fit_to(sessions(), {run_of(with(sessions(), "-XX:+UseShenandoahGC"))}).scenario;
  const Estimate both = estimate_of(with(joined, change), "cycle_time");
  CHECK(std::log(both.high / both.low) < std::log(alone.high / alone.low) / 2);
  CHECK(both.low < truth);
  CHECK(both.high > truth);
}

TEST_CASE("a wide answer names a further run, whose log then narrows it") {
  const Scenario fitted = fit_to(sessions()).scenario;
  const std::string change = "-XX:+UseShenandoahGC -Xmx512m -Xms512m";
  const WhatIf answer = ask_what_if(fitted, with(fitted, change), std::nullopt, 2);
  REQUIRE(answer.further_run);
  check_holds(answer.further_run->advice, join_flags(answer.further_run->flags));

  Scenario further = sessions();
  further.jvm.flags = answer.further_run->flags;
  const Estimate before = answer.changed.estimate(find_metric("cycle_time")).value();
  const Estimate after =
      estimate_of(with(fit_to(sessions(), {run_of(further)}).scenario, change), "cycle_time");
  CHECK(after.high / after.low < before.high / before.low);

  CHECK_FALSE(ask_what_if(fitted, with(fitted, "-Xms1100m -Xmx1100m"), std::nullopt, 2).further_run);
}

TEST_CASE("logs that cannot be of one program are refused, with the reason") {
  Scenario other = sessions();
  auto& program = std::get<StatisticalSpec>(other.workload);
  const auto refusal = [&] {
    return input_error_of([&] { fit_to(with(sessions(), "-Xmx200m"), {run_of(other)}); });
  };
  program.metaspace = mib(10);
  CHECK(refusal() == "accepted");
  program.metaspace = mib(20);
  check_holds(refusal(), "cannot be runs of one program: the classes take 20 MiB of metaspace");
  program.metaspace = mib(1);
  program.populations.push_back({.name = "tables", .lifetime = Lifetime::immortal, .initial = mib(640)});
  program.phases[0].then_collect = "System.gc()";
  check_holds(refusal(), "cannot be runs of one program: Full GCs find 70");
}

TEST_CASE("a machine that is ten times slower gets the same answers, ten times slower") {
  Scenario slow = sessions();
  scale_all_costs(slow, 10);
  scale_time(std::get<StatisticalSpec>(slow.workload), 10);
  slow = with(slow, "-XX:MaxGCPauseMillis=2000");
  // Neither log shows a Full GC, a marking cycle or the other collector.
  for (const std::string change : {"-Xmx256m", "-XX:+UseShenandoahGC"}) {
    CAPTURE(change);
    const Summary quick_run = summarize_run(with(fit_to(sessions()).scenario, change));
    const Summary slow_run = summarize_run(with(fit_to(slow).scenario, change));
    CHECK(slow_run.pause_p50 / quick_run.pause_p50 == near(10, 0.2));
    CHECK(slow_run.cycle_time / slow_run.cycles / (quick_run.cycle_time / quick_run.cycles) ==
          near(10, 0.25));
  }
}

TEST_CASE("the time that a starved JVM waited for a CPU is no work of the collector") {
  const Calibration fit = calibrate(recorded("tomcat-cpu-starved"));
  check_holds(join(fit.warnings, " "), "took 1.5 s (Real), far above their 370 ms of CPU time");
  CHECK(to_ms(fit.reproduced.pause_cpu.value()) == near(370, 0.2));
  CHECK(to_ms(fit.reproduced.pause_total) == near(1500, 0.2));
  CHECK(calibrate(recorded("broker-256m")).scenario.costs.starvation == 1);
}

TEST_CASE("the object layout changes a fitted live set as it did in real runs") {
  const Scenario fitted = calibrate(recorded("small-objects")).scenario;
  CHECK(join(fitted.fit.notes, " ").find("live set") == std::string::npos);
  // Real JDK 25 runs kept 185 MiB alive as logged, 255 with wide references, and 170 with compact headers.
  const double logged = estimate_of(fitted, "heap_after_gc").value;
  for (const auto& [flag, real] : {std::pair("-XX:-UseCompressedOops", 255.0),
                                   {"-Xms40g -Xmx40g -Xmn200m", 255.0},
                                   {"-XX:+UseCompactObjectHeaders", 170.0}}) {
    const std::string words = flag;
    CAPTURE(words);
    Scenario changed = with(fitted, words);
    changed.jvm.memory = gib(64);
    const Summary run = summarize_run(changed);
    CHECK(*run.allocated / *summarize_run(fitted).allocated == near(real / 185, 0.08));
  }
  const Estimate wide = estimate_of(with(fitted, "-XX:-UseCompressedOops"), "heap_after_gc");
  CHECK(wide.low / logged < 255.0 / 185);
  CHECK(wide.high / logged > 255.0 / 185);
}

TEST_CASE("a quiet log is answered, with wider ranges than a busy one") {
  const auto width_from = [](const std::string& flags) {
    Scenario logged = sessions();
    logged.jvm.flags = split_flags(flags);
    auto& program = std::get<StatisticalSpec>(logged.workload);
    program.phases[0].duration = seconds(5);
    program.phases[0].then_collect = "System.gc()";
    program.repeat = 3;
    Scenario fitted = fit_to(logged).scenario;
    fitted.jvm.flags = split_flags("-Xms512m -Xmx512m -Xmn100m");
    CHECK(summarize_run(fitted).collections == near(48, 0.15));
    const Estimate estimate = estimate_of(fitted, "pause_total");
    return estimate.high / estimate.low;
  };
  // The first has only its three Full GCs.
  CHECK(width_from("-Xms8g -Xmx8g -Xmn4g") > 1.3 * width_from("-Xms1g -Xmx1g -Xmn100m"));
}

TEST_CASE("a log that ends in an OutOfMemoryError is reproduced with it") {
  Scenario leaking = with(sessions(), "-Xms256m -Xmx256m -Xmn64m");
  auto& program = std::get<StatisticalSpec>(leaking.workload);
  program.populations[1] = {.name = "leak",
                            .lifetime = Lifetime::immortal,
                            .share = 0.02,
                            .shape = Shape::primitive_array,
                            .size = mib(70)};
  program.phases[0].duration = seconds(60);
  REQUIRE(summarize_run(leaking).outcome == Outcome::out_of_memory);
  const Calibration fit = fit_to(leaking);
  check_holds(join(fit.scenario.fit.notes, " "), "failed with an OutOfMemoryError");
  CHECK(fit.reproduced.outcome == Outcome::out_of_memory);
  const WhatIf answer = ask_what_if(fit.scenario, with(fit.scenario, "-Xmx1g"), std::nullopt, 2);
  check_holds(join(answer.cautions, " "), "may just fail later");
}

TEST_CASE("a change that only states what was assumed gets a caution, and so does a missed heap size") {
  const Calibration fit = calibrate(recorded("heap-sizing-flags"));
  check_holds(fit.misfit, "of heap committed against 315 MiB");
  const Scenario stated =
      with(fit.scenario, "-XX:GCTimeRatio=12 -XX:MinHeapFreeRatio=40 -XX:MaxHeapFreeRatio=70");
  check_holds(join(ask_what_if(fit.scenario, stated, std::nullopt, 2).cautions, " "), "so nothing changes");
}

}  // namespace heapcast::joint_fit_test
