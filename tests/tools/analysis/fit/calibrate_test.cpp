#include "tools/analysis/fit/calibrate.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibration_file.hpp"
#include "tools/analysis/fit/draws.hpp"
#include "tools/analysis/forecast/forecast.hpp"
#include "tools/collectors/parts/fit/inversion/pool_fit.hpp"
#include "tools/collectors/parts/fit/least_squares.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/statistics.hpp"
#include "tools/support/text.hpp"

namespace heapcast::calibrate_test {

using testing::check_holds;
using testing::input_error_of;
using testing::near;

GcLog recorded(const std::string& name) {
  return read_gc_logs({HEAPCAST_SOURCE_DIR "/examples/logs/" + name});
}

Summary run_with(Scenario scenario, const std::string& flags) {
  scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(flags));
  return summarize_run(scenario);
}

TEST_CASE("least squares keeps weights from going negative, and passes over an outlier") {
  const std::vector<double> bound = fit::solve_non_negative({{{1, 0}, 2, 1, false}, {{1, 1}, 1, 1, false}});
  CHECK(bound[0] == near(1.5));
  CHECK(bound[1] == 0);
  std::vector<fit::Equation> line(20);
  for (int x = 0; x < 20; ++x) line[x] = {{1, static_cast<double>(x)}, x == 7 ? 500.0 : 3 + 2 * x};
  const std::vector<double> robust = fit::solve_non_negative(line);
  CHECK(robust[0] == near(3, 0.01));
  CHECK(robust[1] == near(2, 0.01));
}

TEST_CASE("a pool fills up to its first census, and then follows the others") {
  const std::vector<double> none(8);
  const fit::PoolFit fit = fit::fit_pool({.allocated = std::vector<double>(8, 100),
                                          .inflow = std::vector<double>(8, 10),
                                          .freed_early = none,
                                          .least_live = none,
                                          .censuses = {{3, 25}, {7, 45}},
                                          .permanent_at_most = 15});
  CHECK(fit.permanent_inflow == std::vector<double>{10, 5, 0, 0, 0, 0, 0, 0});
  CHECK(fit.queue_capacity == std::vector<double>{0, 5, 10, 10, 15, 20, 25, 30});
}

TEST_CASE("one real log predicts real runs under other flags") {
  const Calibration calibration = calibrate(recorded("cache-512m.log.gz"));
  CHECK(calibration.warnings.empty());
  // Medians of three runs of the same program.
  struct Real {
    const char* flags;
    double collections, pause_ms, heap_after_mib;
    bool full;
  };
  for (const Real& real :
       {Real{"-Xms2g -Xmx2g", 23, 986, 270, false}, Real{"-Xmn64m", 141, 2740, 268, false},
        Real{"-XX:MaxGCPauseMillis=20", 125, 2379, 250, false},
        Real{"-XX:ParallelGCThreads=1", 59, 3636, 234, false}, Real{"-Xmx256m", 214, 4066, 194, true}}) {
    CAPTURE(std::string(real.flags));
    const Summary run = run_with(calibration.scenario, real.flags);
    CHECK(run.collections == near(real.collections, 0.25));
    CHECK(to_ms(run.pause_total) == near(real.pause_ms, 0.3));
    CHECK(to_mib(*run.mean_heap_after) == near(real.heap_after_mib, 0.12));
    CHECK((run.full_gcs > 0) == real.full);
  }
  CHECK(run_with(calibration.scenario, "-Xmx96m").outcome == Outcome::out_of_memory);
}

TEST_CASE("a real cache's mixed pauses begin to fail at the heap at which they did") {
  const Scenario fitted = calibrate(recorded("cache-512m.log.gz")).scenario;
  const auto chance_in = [&](const std::string& heap) {
    Scenario scenario = fitted;
    scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(heap));
    return make_forecast(scenario, 2).chance(needs_full_gc);
  };
  // Three real runs had 5 Full GCs in all, and none. The first heap is at the very edge, so it is the share
  // of plausible runs that has to show it.
  CHECK(chance_in("-Xms384m -Xmx384m") > 0.2);
  CHECK(chance_in("-Xms512m -Xmx512m") < 0.1);
}

TEST_CASE("a fitted scenario reads back to the same run, and its draws err both ways") {
  const Calibration calibration = calibrate(recorded("cache-256m.log.gz"));
  CHECK(calibration.misfit.empty());
  CHECK(summarize_run(parse_scenario(write_calibration(calibration))).pause_total ==
        calibration.reproduced.pause_total);
  for (int draw = 1; draw <= 32; draw += 2) {
    const auto error = [&](int number) {
      return std::log(draw_scenario(calibration.scenario, number).costs.copy_per_mib /
                      calibration.scenario.costs.copy_per_mib);
    };
    CHECK(error(draw) != 0);
    CHECK(std::abs(error(draw) + error(draw + 1)) < 2e-3);
  }
}

TEST_CASE("a fit without an ensemble draws from its sigmas") {
  const Scenario scenario{.fit = {.cost = 0.2}};
  double sum = 0;
  double squares = 0;
  for (int draw = 1; draw <= 16; ++draw) {
    const double error =
        std::log(draw_scenario(scenario, draw).costs.copy_per_mib / scenario.costs.copy_per_mib);
    sum += error;
    squares += error * error;
  }
  CHECK(std::abs(sum) < 1e-3);
  // The draws lie at the middles of a normal's sixteenths, whose deviation is 0.961 of its own.
  CHECK(std::sqrt(squares / 16) == near(0.961 * 0.2, 0.01));
}

TEST_CASE("a window in mid-run begins with the old data that the log had then") {
  const Calibration calibration = calibrate(recorded("cache-512m.log.gz"), {.from = seconds(2.5)});
  CHECK(calibration.logged.collections < 40);
  // So short a run has from 30 to 43 collections, by its seed.
  std::vector<double> collections;
  for (const Recording& run : record_runs(calibration.scenario, calibration.logged.collections))
    collections.push_back(static_cast<double>(run.summary.collections));
  CHECK(mean(collections) == near(calibration.logged.collections, 0.25));
  CHECK(to_mib(*calibration.reproduced.mean_heap_after) ==
        near(to_mib(*calibration.logged.mean_heap_after), 0.2));
}

TEST_CASE("flags that the log contradicts are corrected, with a warning") {
  const Calibration calibration =
      calibrate(recorded("cache-512m.log.gz"), {.flags = split_flags("-Xmx2g"), .jdk = 17});
  check_holds(join(calibration.warnings, "\n"), "the log is from JDK 21, not 17");
  check_holds(join(calibration.warnings, "\n"), "which shows -Xmx512m");
  CHECK(Jvm(calibration.scenario.jvm).size("MaxHeapSize") == mib(512));
}

TEST_CASE("a log that shows neither -Xmx nor the CPUs says what it does tell of them") {
  GcLog log = recorded("cache-512m.log.gz");
  log.header.max_heap.reset();
  log.header.cpus.reset();
  log.header.parallel_workers = 1;
  const Calibration calibration = calibrate(log);
  CHECK(Jvm(calibration.scenario.jvm).size("MaxHeapSize") == mib(512));
  check_holds(join(calibration.scenario.fit.notes, " "),
              "-Xmx, only that it is at least the largest committed heap");
  check_holds(join(calibration.scenario.fit.notes, " "), "number of CPUs, so 1 is assumed");
}

TEST_CASE("a plain log is fitted with wider spreads, and says what would narrow them") {
  GcLog log = recorded("cache-512m.log.gz");
  const FitSpread full = calibrate(log).scenario.fit;
  for (PauseRecord& pause : log.pauses)
    pause = {pause.id, pause.kind, pause.cause, pause.start, pause.duration, 0, false, false, pause.heap};
  log.phases.clear();
  const Calibration plain = calibrate(log);
  CHECK(plain.scenario.fit.survival > 2 * full.survival);
  check_holds(join(plain.scenario.fit.notes, " "), "-Xlog:gc*,gc+age=trace");
  CHECK(plain.reproduced.collections == near(plain.logged.collections, 0.2));
}

TEST_CASE("a log that is too short or without a clock is refused") {
  GcLog log = recorded("cache-512m.log.gz");
  check_holds(input_error_of([&] { calibrate(log, {.to = seconds(0.291)}); }),
              "too short to fit: it shows no collection");
  check_holds(input_error_of([&] { calibrate(log, {.from = seconds(60)}); }), "leave nothing");
  log.clock = LogClock::none;
  check_holds(input_error_of([&] { calibrate(log); }), "uptime decorator");
}

}  // namespace heapcast::calibrate_test
