#include <doctest/doctest.h>

#include "support/gc_logs.hpp"
#include "support/listings.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/story.hpp"
#include "tools/analysis/fit/calibrate.hpp"

namespace heapcast::epsilon_test {

using testing::near;

const std::string selected = "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC ";

TEST_CASE("Epsilon allocates until the heap is full") {
  const testing::RunStory story =
      testing::story_of(testing::steady_program(5), selected + "-Xmx300m -XX:+AlwaysPreTouch");
  CHECK(story.end.outcome == Outcome::out_of_memory);
  CHECK(story.end.used == mib(300));
  CHECK(to_seconds(story.end.time) == near(3, 0.02));
  CHECK(story.pauses.empty());
}

TEST_CASE("Epsilon's heap has the sizes of a real JVM's") {
  const Jvm jvm({.flags = split_flags(selected + "-Xmx33333k")});
  CHECK(jvm.integer("MaxHeapSize") == 34136064);
  CHECK(jvm.integer("MinHeapSize") == 6815744);
  // The recorded run grows from 20 to 148 to 276 MiB.
  CHECK(testing::story_of(testing::steady_program(1), selected + "-Xms20m -Xmx300m").end.committed ==
        mib(148));
  CHECK(testing::story_of(testing::steady_program(2), selected + "-Xms20m -Xmx300m").end.committed ==
        mib(276));
}

TEST_CASE("Epsilon is locked, and names the flags that it does not read") {
  CHECK_THROWS_AS(Jvm({.flags = {"-XX:+UseEpsilonGC"}}), InputError);
  CHECK(Jvm({.flags = split_flags(selected + "-XX:ParallelGCThreads=4 -XX:MaxGCPauseMillis=5")}).warnings() ==
        std::vector<std::string>{"MaxGCPauseMillis, ParallelGCThreads have no effect under Epsilon"});
}

TEST_CASE("a real log of Epsilon gives the program's allocation") {
  const Calibration fitted = calibrate(read_gc_logs({testing::recorded_log_path("epsilon-jdk25")}));
  CHECK(join(fitted.log.warnings, "\n") == "");
  CHECK(fitted.reproduced.allocated->real() == near(200'000 * 1016, 0.03));
}

TEST_CASE("the listings in the manual are Epsilon's own") {
  std::string source;
  for (const std::string file :
       {"models/collectors/epsilon/model.cpp", "models/collectors/epsilon/collector.cpp",
        "tools/collectors/epsilon/log.cpp", "tools/collectors/epsilon/tools.cpp"})
    source += read_text_file(HEAPCAST_SOURCE_DIR "/" + file, mib(1));
  CHECK(testing::check_listings("internals/adding-a-collector.md", source) == 4);
}

}  // namespace heapcast::epsilon_test
