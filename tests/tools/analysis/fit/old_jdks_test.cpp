#include <doctest/doctest.h>

#include "models/jvm/flag_words.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/forecast/whatif.hpp"

namespace heapcast::old_jdks_test {

using testing::check_holds;
using testing::input_error_of;
using testing::near;

std::string flags_found_in(const std::string& listed, const CalibrationOptions& options = {}) {
  Calibration calibration{
      .log = testing::runs_in(
                 {"Memory: 4k page, physical 16777216k(1k free)\nCommandLine flags: " + listed + "\n"})
                 .front()};
  fit::find_launch(options, calibration);
  return join_flags(calibration.scenario.jvm.flags);
}

TEST_CASE("JDK 8's header gives the flags that were given, and not those that the JVM chose") {
  const std::string heap = "-XX:InitialHeapSize=1073741824 -XX:MaxHeapSize=1073741824 ";
  CHECK(flags_found_in(
            heap +
            "-XX:MaxNewSize=174485504 -XX:MaxTenuringThreshold=6 -XX:NewSize=174485504 "
            "-XX:OldPLABSize=16 -XX:OldSize=348971008 -XX:+UseCompressedOops -XX:+UseConcMarkSweepGC") ==
        "-XX:+UseConcMarkSweepGC -Xmx1g -Xms1g");
  CHECK(flags_found_in("-XX:ConcGCThreads=1 -XX:G1HeapRegionSize=1048576 -XX:G1NewSizePercent=20 " + heap +
                       "-XX:MaxNewSize=643825664 -XX:+UnlockExperimentalVMOptions -XX:+UseG1GC") ==
        "-XX:+UseG1GC -Xmx1g -Xms1g -XX:+UnlockExperimentalVMOptions -XX:G1NewSizePercent=20");
  const std::string young = heap + "-XX:MaxNewSize=104857600 -XX:NewSize=104857600 -XX:+UseG1GC";
  CHECK(flags_found_in(young) == "-XX:+UseG1GC -Xmx1g -Xms1g -XX:MaxNewSize=104857600 -XX:NewSize=104857600");
  const std::string given = "-XX:+UseG1GC -Xmx1g -Xms1g -Xmn100m";
  CHECK(flags_found_in(young, {.flags = split_flags(given)}) == given);
}

TEST_CASE("a log of CMS is fitted, answers for a newer JDK, and is no target itself") {
  const Calibration fitted = calibrate(read_gc_logs({testing::recorded_log_path("cms-jdk8")}), {});
  CHECK(static_cast<double>(fitted.reproduced.collections) == near(84, 0.12));
  CHECK(static_cast<double>(fitted.reproduced.cycles) == near(8, 0.3));

  Scenario after = fitted.scenario;
  after.jvm.flags = add_flags(after.jvm.flags, {"-Xmx96m"});
  check_holds(input_error_of([&] { ask_what_if(fitted.scenario, after, std::nullopt, 1); }),
              "CMS is not simulated");
  after.jvm.jdk = 21;
  check_holds(input_error_of([&] { return Jvm(after.jvm); }), "removed in JDK 14");

  after.jvm.flags = add_flags(after.jvm.flags, {"-XX:+UseG1GC"});
  CHECK_FALSE(Jvm(after.jvm).given("NewSize"));
  const WhatIf answer = ask_what_if(fitted.scenario, after, std::nullopt, 1);
  CHECK(*answer.reproduced.best.summary.allocated / *answer.changed.best.summary.allocated ==
        near(1.08, 0.01));
  CHECK(answer.changed.best.summary.forced_full_gcs == 0);
  check_holds(join(answer.cautions, "\n"),
              "JDK 21 does not start with these flags, so remove them: "
              "-XX:CMSInitiatingOccupancyFraction=60 -XX:+CMSScavengeBeforeRemark");
}

}  // namespace heapcast::old_jdks_test
