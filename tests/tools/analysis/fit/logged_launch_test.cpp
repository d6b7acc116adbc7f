#include "tools/analysis/fit/logged_launch.hpp"

#include <doctest/doctest.h>

#include "models/jvm/flag_words.hpp"
#include "support/gc_logs.hpp"

namespace heapcast::logged_launch_test {

JvmLaunch launch_of(const GcLog& log) {
  Calibration calibration{.log = log};
  fit::find_launch({}, calibration);
  CHECK(calibration.warnings.empty());
  return calibration.scenario.jvm;
}

/// A recorded log in which each of these lines replaces the one that has the same text up to the colon.
GcLog with_header(const std::string& name, const std::vector<std::string>& lines) {
  std::string text = testing::recorded_log_text(name);
  for (const std::string& line : lines) {
    const std::size_t start = text.find(line.substr(0, line.find(':') + 1));
    REQUIRE(start != std::string::npos);
    text.replace(start, text.find('\n', start) - start, line);
  }
  return testing::runs_in({text}).front();
}

TEST_CASE("more CPUs available than there are is ActiveProcessorCount") {
  const JvmLaunch claimed = launch_of(with_header("g1-jdk21", {"CPUs: 2 total, 16 available"}));
  CHECK(claimed.cpus == 2);
  CHECK(Jvm(claimed).active_cpus() == 16);

  const JvmLaunch contained = launch_of(with_header("g1-jdk21", {"CPUs: 16 total, 2 available"}));
  CHECK(contained.cpus == 2);
  CHECK_FALSE(Jvm(contained).given("ActiveProcessorCount"));
}

TEST_CASE("a least heap below the initial one is taken from the log, unless it is the JVM's own") {
  CHECK(Jvm(launch_of(with_header("g1-jdk21", {"Heap Min Capacity: 20M"}))).size("MinHeapSize") == mib(20));
  CHECK_FALSE(Jvm(launch_of(with_header("g1-jdk21", {"Heap Min Capacity: 8M"}))).given("MinHeapSize"));
}

TEST_CASE("large pages are a lower bound on Shenandoah's regions") {
  JvmLaunch launch = launch_of(read_gc_logs({testing::recorded_log_path("shenandoah-huge-pages")}));
  CHECK(Jvm(launch).size("ShenandoahRegionSize") == mib(2));
  launch.flags = add_flags(launch.flags, {"-Xmx16g"});
  CHECK(Jvm(launch).size("ShenandoahRegionSize") == mib(8));
}

TEST_CASE("the fit takes what a Shenandoah header states") {
  const Jvm stated(
      launch_of(with_header("shenandoah-jdk17", {"Heap Region Size: 1M", "Humongous Object Threshold: 512K",
                                                 "TLAB Size Max: 128K"})));
  CHECK(stated.size("ShenandoahRegionSize") == mib(1));
  CHECK(stated.integer("ShenandoahHumongousThreshold") == 50);
  CHECK_FALSE(stated.enabled("ShenandoahElasticTLAB"));

  const Jvm huge(
      launch_of(with_header("shenandoah-jdk25", {"Heap Max Capacity: 8G", "Heap Region Size: 64M"})));
  CHECK(huge.size("ShenandoahRegionSize") == mib(64));

  for (const char* name : {"shenandoah-jdk17", "shenandoah-jdk21", "shenandoah-jdk25"})
    CHECK(join_flags(launch_of(with_header(name, {})).flags) == "-XX:+UseShenandoahGC -Xmx32m -Xms32m");
}

TEST_CASE("a soft maximum counts if the JVM began with it, and a later one starts no new run") {
  const auto soft_maximum_before = [](std::string_view line) {
    std::string text = testing::recorded_log_text("shenandoah-jdk21");
    text.replace(text.find("Min Capacity: 32M"), 17, "Min Capacity: 10M");
    text.insert(text.rfind('\n', text.find(line)) + 1,
                "[0.030s][info][gc] Soft Max Heap Size: 32768K -> 24576K\n");
    const std::vector<GcLog> runs = testing::runs_in({text});
    REQUIRE(runs.size() == 1);
    return Jvm(launch_of(runs.front())).size("SoftMaxHeapSize");
  };
  CHECK(soft_maximum_before("Trigger: ") == mib(24));
  CHECK(soft_maximum_before("GC(2) ") == mib(32));
}

}  // namespace heapcast::logged_launch_test
