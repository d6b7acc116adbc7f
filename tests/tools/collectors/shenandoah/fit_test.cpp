#include <doctest/doctest.h>

#include <sstream>

#include "models/collectors/shenandoah/work.hpp"
#include "models/simulate.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/collectors/parts/logs/log_writer.hpp"
#include "tools/collectors/shenandoah/fit/costs.hpp"
#include "tools/collectors/shenandoah/fit/history.hpp"

namespace heapcast::shenandoah_fit_test {

using testing::check_holds;
using testing::near;

/// 3 GiB at 600 MiB/s over a cache of 40 MiB, on a machine that marks at half the default speed.
Scenario known_program(int jdk, const std::string& flag = "-XX:+ShenandoahPacing") {
  Scenario scenario{.jvm = {.jdk = jdk,
                            .flags = {"-XX:+UseShenandoahGC", "-XX:+UnlockExperimentalVMOptions",
                                      "-XX:+UnlockDiagnosticVMOptions", "-Xms256m", "-Xmx256m", flag}}};
  StatisticalSpec spec;
  spec.populations = {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(40), .share = 0.08}};
  spec.phases = {{.duration = seconds(5), .allocation_rate = {mib(600).real()}}};
  scenario.workload = spec;
  scenario.costs.mark_per_mib = scenario.costs.mark_per_mib * 2;
  scenario.costs.mark_per_million_objects = scenario.costs.mark_per_million_objects * 2;
  scenario.costs.noise = 0.05;
  // No log of one collector tells its barriers from the program, so these are what a fit assumes.
  scenario.costs.shenandoah.barrier_slowdown = 1.14;
  scenario.costs.shenandoah.cycle_slowdown = 1.23;
  return scenario;
}

std::string log_text_of(const Scenario& scenario) {
  std::ostringstream text;
  const auto writer = make_log_writer(text, scenario.jvm, Jvm(scenario.jvm));
  simulate(scenario, {writer.get()});
  return text.str();
}

GcLog read_back(const std::string& text) {
  return testing::runs_in({text}).at(0);
}

void check_reproduced(const Calibration& fit, double slack) {
  CHECK(fit.reproduced.outcome == Outcome::completed);
  CHECK(static_cast<double>(fit.reproduced.collections) ==
        near(static_cast<double>(fit.logged.collections), slack));
}

TEST_CASE("a Shenandoah log gives back the program and the costs that made it") {
  for (const int jdk : {17, 25}) {
    CAPTURE(jdk);
    const Scenario truth = known_program(jdk);
    const GcLog log = read_back(log_text_of(truth));
    CHECK(to_mib(fit::shenandoah_history(log, mib(256)).back().live) == near(40, 0.08));

    const Calibration fit = calibrate(log);
    check_reproduced(fit, 0.1);
    CHECK(fit.scenario.costs.mark_per_mib / truth.costs.mark_per_mib == near(1, 0.1));
    CHECK(fit.scenario.costs.shenandoah.update_factor / truth.costs.shenandoah.update_factor ==
          near(1, 0.15));
    CHECK(to_mib(fit.reproduced.allocated.value_or(Bytes())) == near(3000, 0.08));
    CHECK(to_seconds(fit.reproduced.program_time) == near(5, 0.08));
    check_holds(join(fit.scenario.fit.notes, " "), "G1's young pauses");
  }
}

TEST_CASE("a Shenandoah log without detail gives a wider range for the live set") {
  const std::string text = log_text_of(known_program(21));
  const std::string plain = testing::with_each_line(text, [](const std::string& line) {
    return line.find("[gc,") == std::string::npos || line.find("[gc,init") != std::string::npos ? line + "\n"
                                                                                                : "";
  });
  const Calibration fit = calibrate(read_back(plain));
  check_reproduced(fit, 0.25);
  CHECK(fit.scenario.fit.live > 2 * calibrate(read_back(text)).scenario.fit.live);
  check_holds(join(fit.scenario.fit.notes, " "), "only an upper bound of the live set");
}

TEST_CASE("a window of a Shenandoah log starts with the live set in the heap") {
  const Calibration fit = calibrate(read_back(log_text_of(known_program(21))), {.from = seconds(3)});
  Bytes initial;
  for (const Population& each : std::get<StatisticalSpec>(fit.scenario.workload).populations)
    initial += each.initial;
  CHECK(to_mib(initial) == near(40, 0.1));
  check_reproduced(fit, 0.2);
}

TEST_CASE("logs of degenerated and full collections are fitted too") {
  for (const std::string flag : {"-XX:ShenandoahGCMode=passive", "-XX:ShenandoahGCHeuristics=static"}) {
    CAPTURE(flag);
    check_reproduced(calibrate(read_back(log_text_of(known_program(21, flag)))), 0.15);
  }
}

TEST_CASE("a Shenandoah log without a collection is refused") {
  const GcLog log = read_back(log_text_of(known_program(21)));
  check_holds(testing::input_error_of([&] { calibrate(log, {.to = seconds(0.05)}); }), "too short to fit");
}

TEST_CASE("Shenandoah's tracing and copying follow a G1 fit's marking, and its short tasks the machine") {
  const LiveData live{mib(100), 2e6};
  Costs costs;
  scale_marking_costs(costs, 2);
  costs.copy_per_mib = costs.copy_per_mib * 6;
  costs.copy_per_million_objects = costs.copy_per_million_objects * 6;
  costs.pause_fixed = costs.pause_fixed * 5;
  costs.full_gc_fixed = costs.full_gc_fixed * 3;
  fit::derive_shenandoah_costs(costs);
  CHECK(shenandoah::marking_time(costs, live) / shenandoah::marking_time({}, live) == near(2));
  CHECK(shenandoah::evacuation_time(costs, live) / shenandoah::evacuation_time({}, live) == near(2));
  CHECK(costs.shenandoah.pause / ShenandoahCosts().pause == near(3));
}

}  // namespace heapcast::shenandoah_fit_test
