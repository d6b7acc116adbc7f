#include <doctest/doctest.h>

#include <algorithm>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::jdk8_test {

using testing::check_holds;
using testing::near;
using testing::recorded_log_text;
using testing::runs_in;

GcLog run_in(const std::vector<std::string>& texts) {
  const std::vector<GcLog> runs = runs_in(texts);
  REQUIRE(runs.size() == 1);
  return runs.front();
}

std::string name_in(const GcLog& log) {
  return std::string(model_of(log.collector).name);
}

/// Young pauses of 10 ms, one a second.
std::string young_lines(int first, int count) {
  std::string text;
  for (int second = first; second < first + count; ++second) {
    text += fmt::format(
        "{}.000: [GC (Allocation Failure) [PSYoungGen: 900K->100K(1000K)] {}K->{}K(9000K), 0.0100 secs]\n",
        second, 900 + second - 1, 100 + second);
  }
  return text;
}

const std::string header = "CommandLine flags: -XX:MaxHeapSize=10485760 -XX:+UseParallelGC\n";

TEST_CASE("JDK 8 and CMS: recorded logs give the sums of their lines, with nested pauses counted once") {
  struct Expected {
    std::string file, collector;
    int jdk, pauses, full_gcs;
    double total_ms;
  };
  for (const Expected& each : {Expected{"g1-jdk8", "g1", 8, 76, 1, 1258.2164},
                               Expected{"parallel-jdk8", "parallel", 8, 64, 3, 474.5359},
                               Expected{"serial-jdk8", "serial", 8, 85, 6, 496.8754},
                               Expected{"cms-jdk8", "cms", 8, 98, 2, 1391.9325},
                               Expected{"cms-jdk8-failures", "cms", 8, 146, 39, 2895.1014},
                               Expected{"cms-jdk11", "cms", 0, 88, 3, 1625.568 - 87.748 - 87.702 - 47.129}}) {
    INFO(each.file);
    const GcLog log = run_in({recorded_log_text(each.file)});
    const Summary summary = summarize_log(log, std::nullopt);
    CHECK(name_in(log) == each.collector);
    CHECK(log.header.jdk.value_or(0) == each.jdk);
    CHECK(log.header.max_heap == mib(48));
    CHECK(log.warnings.empty());
    CHECK(summary.pauses == each.pauses);
    CHECK(summary.full_gcs == each.full_gcs);
    CHECK(summary.evacuation_failures < each.full_gcs + 5);
    CHECK(to_ms(summary.pause_total) == near(each.total_ms, 1e-6));
  }
}

TEST_CASE("JDK 8: every collector's log shows the same allocation for the same program") {
  // Of 3 or 5 million arrays of 216 bytes. A sweep frees old data between two pauses.
  for (const auto& [file, millions] : {std::pair{"parallel-jdk8", 3}, {"serial-jdk8", 3}, {"cms-jdk8", 5}}) {
    const Bytes allocated = *summarize_log(run_in({recorded_log_text(file)}), std::nullopt).allocated;
    const double expected = millions * 216e6;
    CHECK(allocated.real() == near(expected, 0.025));
  }
}

TEST_CASE("JDK 8: G1's sizes become regions, and an age table goes to the pause that filled it") {
  const GcLog log = run_in({recorded_log_text("g1-jdk8")});
  CHECK(log.header.version == "8u472");
  CHECK(log.header.region_size == mib(1));
  CHECK(log.header.parallel_workers == 2);
  const RegionCounts& third = *log.pauses.at(2).regions;
  CHECK(third.eden.before == 22);
  CHECK(third.eden_target == 25);
  CHECK(third.survivor.after == 3);
  CHECK(log.pauses.front().regions->humongous.before == 1);  // 1,465 KiB beside eden
  CHECK((*log.pauses.front().ages)[1] > kib(100));
  CHECK(log.cycles.size() == 7);
}

TEST_CASE("JDK 8: a concurrent thread may cut into a pause, and a failed promotion is two pauses") {
  const GcLog log =
      run_in({"9.000: [GC (Allocation Failure) 9.000: [ParNew9.001: [CMS-concurrent-sweep-start]\n"
              " (promotion failed): 900K->950K(1000K), 0.0200 secs]9.020: [CMS9.030: "
              "[CMS-concurrent-sweep: 0.010/0.029 secs] [Times: user=9.00 sys=0.00, real=0.03 secs]\n"
              " (concurrent mode failure): 2900K->1200K(3000K), 0,0700 secs] 3700K->1200K(4000K), "
              "[Metaspace: 20K->20K(99K)], 0,1000 secs] [Times: user=0.12 sys=0.00, real=0.10 secs]\n"});
  REQUIRE(log.pauses.size() == 2);
  CHECK(log.pauses[0].evacuation_failed);
  CHECK(log.pauses[0].duration == milliseconds(20));
  CHECK(log.pauses[0].spaces->old.before == kib(2800));
  CHECK(log.pauses[1].is_full_gc());
  CHECK(log.pauses[1].duration == milliseconds(80));
  CHECK(log.pauses[1].cpu->user == milliseconds(120));
}

TEST_CASE("JDK 8: rotated files are one run in any order, and a missing one draws a warning") {
  const auto file = [](int number) {
    return (number > 0 ? fmt::format("2026-01-01 10:00:00 GC log file created gc.log.{}\n", number) : "") +
           header + young_lines(1 + 2 * number, 2) +
           fmt::format("2026-01-01 10:00:00 GC log file has reached the maximum size. Saved as gc.log.{}\n",
                       number);
  };
  for (const GcLog& log : {run_in({file(2), file(0), file(1)}), run_in({file(1) + file(2) + file(0)})}) {
    CHECK(log.pauses.size() == 6);
    CHECK(log.from_jvm_start);
    CHECK(log.warnings.empty());
  }
  check_holds(run_in({file(0), file(2)}).warnings.at(0), "skips from 2.0 s to 5.0 s");
  CHECK_FALSE(run_in({file(1), file(2)}).from_jvm_start);
}

TEST_CASE("JDK 8: restarts are kept apart, and overlapping captures count once") {
  CHECK(runs_in({header + young_lines(1, 3) + header + young_lines(7, 3)}).size() == 2);
  CHECK(runs_in({young_lines(1, 9) + "1.500" + young_lines(1, 1).substr(5)}).size() == 2);
  CHECK(run_in({young_lines(1, 9) + young_lines(7, 9)}).pauses.size() == 15);
}

TEST_CASE("JDK 8: prefixes, wrappers and the application's words change nothing") {
  const std::string text = recorded_log_text("parallel-jdk8");
  const auto total_of = [](const std::string& log) {
    return summarize_log(run_in({log}), std::nullopt).pause_total;
  };
  const Duration total = total_of(text);
  CHECK(total_of(testing::with_each_line(text, [](const std::string& line) {
          return "Jan  1 10:00:00 host java[12]: " + line + "\r\n";
        })) == total);
  CHECK(total_of(testing::with_each_line(text, [](const std::string& line) {
          return contains(line, "\"") ? "" : R"({"log":")" + line + R"(\n","stream":"stdout"})" + "\n";
        })) == total);
  CHECK(total_of(testing::with_each_line(text, [](const std::string& line) {
          return line + (contains(line, "[Times") ? "\n[main] INFO [GC] a[0]] ready\n" : "\n");
        })) == total);
}

TEST_CASE("JDK 8: a reversed log is turned around, and labels keep two JVMs apart") {
  std::vector<std::string> lines = split(recorded_log_text("g1-jdk8"), '\n');
  std::ranges::reverse(lines);
  CHECK(run_in({join(lines, "\n")}).pauses.size() == 76);

  const std::vector<GcLog> runs =
      runs_in({testing::with_each_line(young_lines(1, 5), [](const std::string& line) {
        return "a_1  | " + line + "\nb_1  | " + line + "\n";
      })});
  REQUIRE(runs.size() == 2);
  CHECK(runs.back().pauses.size() == 5);
  check_holds(run_in({young_lines(1, 1) + "1.001" + young_lines(1, 1).substr(5)}).warnings.at(0), "overlap");
}

TEST_CASE("JDK 8: a pause that is cut off is named, and the next one is read") {
  const GcLog log =
      run_in({young_lines(1, 1) + "2.000: [GC (Allocation Failure) [PSYoungGen: 9\n" + young_lines(3, 1)});
  CHECK(log.pauses.size() == 2);
  check_holds(log.unknown_lines.first, "gc.log.0:3");
  CHECK_THROWS_AS(runs_in({young_lines(1, 9)}, {.records = 5}), InputError);
}

TEST_CASE("JDK 8: without details, the header names the collector, and otherwise it is a guess") {
  const std::string line = "1.000: [GC (Allocation Failure)  900K->100K(4000K), 0.0100 secs]\n";
  CHECK(name_in(run_in({"CommandLine flags: -XX:+PrintGC\n" + line})) == "serial");
  CHECK(name_in(run_in({line + "2.000: [GC (CMS Initial Mark)  200K(4000K), 0.0010 secs]\n"})) == "cms");
  CHECK(run_in({line}).collector_is_guessed);
  CHECK(run_in({line.substr(7)}).clock == LogClock::none);
  CHECK(run_in({"2026-01-01T10:00:00.000+0100: " + line.substr(7)}).clock == LogClock::wall);
}

}  // namespace heapcast::jdk8_test
