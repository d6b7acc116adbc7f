#include <doctest/doctest.h>

#include <sstream>

#include "models/collectors/registry.hpp"
#include "support/gc_logs.hpp"
#include "support/near.hpp"
#include "support/story.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/logs/log_writer.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::testing::generation_logs_test {

GcLog recorded(const std::string& name) {
  return read_gc_logs({recorded_log_path(name)});
}

std::string lines_with(const std::string& text, std::string_view part) {
  return with_each_line(
      text, [&](const std::string& line) { return line.find(part) != std::string::npos ? line + "\n" : ""; });
}

TEST_CASE("real logs of both collectors are counted exactly") {
  struct Row {
    const char* name;
    const char* collector;
    int young, full;
    double pause_ms, kib_at_exit;
  };
  // JDK 11's Serial logs a Full GC inside a young pause, and that time counts once.
  for (const Row& row : {Row{"serial-jdk11", "serial", 13, 9, 406.165 + 23.337, 4882 + 38739},
                         Row{"serial-jdk25", "serial", 9, 8, 177.628 + 421.161, 6628 + 37277},
                         Row{"parallel-jdk11", "parallel", 6, 9, 113.990 + 491.211, 19619 + 36420},
                         Row{"parallel-jdk25", "parallel", 8, 15, 52.318 + 495.786, 5715 + 39269}}) {
    CAPTURE(std::string(row.name));
    const GcLog log = recorded(row.name);
    const Summary summary = summarize_log(log, std::nullopt);
    CHECK(model_of(log.collector).name == row.collector);
    CHECK(join(log.warnings, "\n") == "");
    CHECK(summary.collections == row.young + row.full);
    CHECK(summary.full_gcs == row.full);
    CHECK(to_ms(summary.pause_total) == near(row.pause_ms, 1e-6));
    CHECK(log.used_at_exit == kib(row.kib_at_exit));
    CHECK(std::ranges::is_sorted(log.pauses, {}, &PauseRecord::id));
  }
}

TEST_CASE("a young pause that shares its lines with a Full GC gets figures of its own") {
  const GcLog nested = recorded("serial-jdk11");
  const PauseRecord& young = nested.pauses.at(2);
  const PauseRecord& full = nested.pauses.at(3);
  CHECK(to_ms(young.duration) == near(20.822 - 11.443, 1e-6));
  CHECK(young.spaces->old.before == kib(7626));
  CHECK(full.spaces->old.after == kib(11711));
  CHECK(full.spaces->eden.after == kib(135));
  CHECK(full.heap->committed == mib(27));

  const GcLog paired = recorded("cache-serial-growing");
  CHECK(paired.pauses.at(8).spaces->eden.before == kib(8704));
  CHECK(paired.pauses.at(8).spaces->survivor.after == Bytes(1'114'096));
  CHECK(paired.pauses.at(9).spaces->eden.before == Bytes());
}

TEST_CASE("every level of detail gives the same pauses, and a log without a header says what it assumes") {
  for (const char* name : {"cache-serial", "cache-parallel"}) {
    const GcLog whole = recorded(name);
    const std::string text = recorded_log_text(name);
    for (const char* part : {"[gc  ", "GC(", "Pause "}) {
      CAPTURE(std::string(name) + " " + part);
      const GcLog cut = runs_in({lines_with(text, part)}).at(0);
      CHECK(cut.collector == whole.collector);
      CHECK(summarize_log(cut, std::nullopt).pause_total == summarize_log(whole, std::nullopt).pause_total);
    }
  }
  const GcLog bare = runs_in({lines_with(recorded_log_text("cache-serial"), "Pause Young")}).at(0);
  CHECK(join(bare.warnings, " ").find("could also be Parallel's") != std::string::npos);
  CHECK(model_of(calibrate(bare, {.flags = {{"-XX:+UseParallelGC", "-Xmx512m"}}}).log.collector).name ==
        "parallel");
}

TEST_CASE("each JDK's way to log a Full GC after a young pause reads back") {
  const StatisticalSpec program =
      steady_program(5, {{.name = "kept", .lifetime = Lifetime::immortal, .share = 0.2}});
  for (const char* collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC"}) {
    for (const int jdk : {8, 11, 17, 21, 25}) {
      INFO(std::string(collector), " on JDK ", jdk);
      const Scenario scenario{.jvm = {.jdk = jdk, .flags = {collector, "-Xms16m", "-Xmx144m"}},
                              .workload = program};
      std::ostringstream text;
      simulate(scenario, {make_log_writer(text, scenario.jvm, Jvm(scenario.jvm)).get()});
      const GcLog read = runs_in({text.str()}).at(0);
      const GcLog run = record_run(scenario).log;
      CHECK(read.header.jdk == jdk);
      REQUIRE(read.pauses.size() == run.pauses.size());
      for (std::size_t i = 0; i < run.pauses.size(); ++i) {
        CHECK(read.pauses[i].kind == run.pauses[i].kind);
        CHECK(read.pauses[i].evacuation_failed == run.pauses[i].evacuation_failed);
        CHECK(std::abs(to_ms(read.pauses[i].duration - run.pauses[i].duration)) < 0.002);
        CHECK(std::abs(to_mib(read.pauses[i].spaces->old.after - run.pauses[i].spaces->old.after)) < 1);
      }
    }
  }
}

TEST_CASE("the sizes of the generations are taken from a log whose flags are not given") {
  const Scenario scenario{
      .jvm = {.jdk = 17,
              .flags = split_flags("-XX:+UseParallelGC -Xms512m -Xmx512m -Xmn100m -XX:SurvivorRatio=2 "
                                   "-XX:-UseAdaptiveSizePolicy"),
              .version = "17.0.9"},
      .workload = steady_program(10, {{.name = "requests", .mean = mib(8), .share = 0.2}})};
  std::ostringstream text;
  simulate(scenario, {make_log_writer(text, scenario.jvm, Jvm(scenario.jvm)).get()});
  const Jvm found(calibrate(runs_in({text.str()}).at(0)).scenario.jvm);
  CHECK(found.release() == JdkRelease{17, 9});
  CHECK(found.size("MaxNewSize") == mib(100));
  CHECK(found.integer("SurvivorRatio") == 2);
  CHECK_FALSE(found.enabled("UseAdaptiveSizePolicy"));
}

}  // namespace heapcast::testing::generation_logs_test
