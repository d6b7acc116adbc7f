#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/support/statistics.hpp"

// The logs and the figures are of tools/dev/probe/record_runs.py. A figure is the mean of two real runs.
namespace heapcast::recorded_errors_test {

struct Real {
  const char* flags;
  double collections, pause_ms, heap_after_mib;
};

GcLog recorded(const std::string& name) {
  return read_gc_logs({HEAPCAST_SOURCE_DIR "/tests/recorded/" + name + ".log.gz"});
}

Scenario fitted(const GcLog& log, const std::string& heap = "-Xms256m -Xmx256m") {
  return calibrate(log, {.flags = split_flags(heap + " -XX:+AlwaysPreTouch")}).scenario;
}

double error(double a, double b) {
  return std::max(a / b, b / a) - 1;
}

void check_near(const Real& real, double collections, double pause_ms, double heap_after_mib) {
  CHECK(error(collections, real.collections) < 0.2);
  CHECK(error(pause_ms, real.pause_ms) < 0.35);
  CHECK(error(heap_after_mib, real.heap_after_mib) < 0.2);
}

/// Judges the best fit alone.
void check_predicts(Scenario scenario, const Real& real) {
  CAPTURE(std::string(real.flags));
  scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(real.flags));
  std::vector<double> collections, pause_ms, heap_after_mib;
  for (scenario.seed = 1; scenario.seed <= 3; ++scenario.seed) {
    const Summary run = summarize_run(scenario);
    REQUIRE(run.outcome == Outcome::completed);
    collections.push_back(static_cast<double>(run.collections));
    pause_ms.push_back(to_ms(run.pause_total));
    heap_after_mib.push_back(to_mib(*run.mean_heap_after));
  }
  check_near(real, median(collections), median(pause_ms), median(heap_after_mib));
}

/// Judges what `whatif` prints, which also draws what a log cannot show, such as another collector's costs.
void check_forecasts(Scenario scenario, const Real& real) {
  scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(real.flags));
  const Forecast forecast = make_forecast(scenario, 2);
  const auto estimate = [&](std::string_view name) { return forecast.estimate(find_metric(name)).value(); };
  const Estimate pause_ms = estimate("pause_total");
  check_near(real, estimate("collections").value, pause_ms.value,
             estimate("heap_after_gc").value / mib(1).real());
  CHECK(pause_ms.low < real.pause_ms);
  CHECK(real.pause_ms < pause_ms.high);
}

TEST_CASE("a real backlog that swells and drains is predicted under other sizes") {
  const Scenario broker = fitted(recorded("broker-256m"));
  check_predicts(broker, {"-Xms768m -Xmx768m", 12, 61, 40.7});
  check_predicts(broker, {"-Xmn32m", 75, 183, 61.5});
}

TEST_CASE("a real log with failed evacuations is predicted under other sizes") {
  const Scenario ranks = fitted(recorded("ranks-256m"));
  check_predicts(ranks, {"-Xms768m -Xmx768m", 21, 1088, 108.7});
  check_predicts(ranks, {"-XX:G1HeapRegionSize=4m", 39, 922, 57.3});
}

TEST_CASE("real log-normal lifetimes are predicted under a small young generation") {
  check_predicts(fitted(recorded("documents-256m")), {"-Xmn32m", 261, 1730, 97.9});
}

TEST_CASE("a real persistent tree, whose promoted nodes hold dead ones, is predicted in a larger heap") {
  const Scenario versions = fitted(recorded("versions-192m"), "-Xms192m -Xmx192m");
  CHECK(versions.costs.held_after_overflow > 0.5);
  check_predicts(versions, {"-Xms576m -Xmx576m", 13, 458, 48.8});
}

TEST_CASE("what the heap grows by in a plain log stays alive in the fit") {
  GcLog log = recorded("documents-256m");
  for (PauseRecord& pause : log.pauses)
    pause = {pause.id, pause.kind, pause.cause, pause.start, pause.duration, 0, false, false, pause.heap};
  log.phases.clear();
  const Calibration plain = calibrate(log);
  CHECK(error(to_mib(*plain.reproduced.mean_heap_after), to_mib(*plain.logged.mean_heap_after)) < 0.25);
}

TEST_CASE("a real cache under Serial is predicted in other heaps") {
  const Scenario cache = fitted(recorded("cache-serial"), "-XX:+UseSerialGC -Xms512m -Xmx512m");
  check_predicts(cache, {"-Xms256m -Xmx256m", 141, 11330, 155.4});
  check_predicts(cache, {"-Xms1536m -Xmx1536m", 19.5, 4216, 444.4});
  check_predicts(cache, {"-Xms32m -Xmx1024m -XX:-AlwaysPreTouch", 127, 8914, 149.6});
}

TEST_CASE("a real cache under Parallel is predicted in other heaps, and under Serial") {
  const Scenario cache = fitted(recorded("cache-parallel"), "-XX:+UseParallelGC -Xms512m -Xmx512m");
  check_predicts(cache, {"-Xms256m -Xmx256m", 177, 8545, 140.1});
  check_predicts(cache, {"-Xms1536m -Xmx1536m", 27, 2275, 484.2});
  check_forecasts(cache, {"-XX:+UseSerialGC", 63.5, 6520, 237.8});
}

}  // namespace heapcast::recorded_errors_test
