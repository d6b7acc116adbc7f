#include <doctest/doctest.h>

#include "models/collectors/registry.hpp"
#include "models/jvm/causes.hpp"
#include "sim/core/input_error.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::testing::generations_test {

const std::string serial = "-XX:+UseSerialGC ";
const std::string parallel = "-XX:+UseParallelGC ";

Jvm jvm_with(const std::string& flags, int cpus = 2, Bytes memory = gib(24), int jdk = 21) {
  return Jvm({.jdk = jdk, .flags = split_flags(flags), .cpus = cpus, .memory = memory});
}

Population kept(double share) {
  return {.name = "kept", .lifetime = Lifetime::immortal, .share = share};
}

TEST_CASE("the JVM picks its collector by the machine and the JDK") {
  const auto picked = [](const std::string& flags, int cpus, Bytes memory, int jdk = 21) {
    return std::string(model_of(jvm_with(flags, cpus, memory, jdk)).name);
  };
  CHECK(picked("", 2, mib(1792)) == "g1");
  CHECK(picked("", 2, mib(1791)) == "serial");
  CHECK(picked("", 1, gib(64)) == "serial");
  CHECK(picked("-XX:ActiveProcessorCount=1", 8, gib(64)) == "serial");
  CHECK(picked("", 2, gib(2), 8) == "parallel");
  CHECK(picked("", 1, gib(2), 8) == "serial");
  CHECK(picked("-XX:+AlwaysActAsServerClassMachine", 1, gib(1)) == "g1");
  CHECK(picked("-XX:+NeverActAsServerClassMachine", 8, gib(64)) == "serial");
  CHECK(picked("-XX:+AggressiveHeap", 1, gib(1)) == "parallel");
}

TEST_CASE("the generations get the sizes that real JVMs print") {
  const Jvm small = jvm_with("-XX:+NeverActAsServerClassMachine", 2, Bytes(25'273'536'512), 17);
  CHECK(small.integer("NewSize") == 132'120'576);
  CHECK(small.integer("MaxNewSize") == 2'106'195'968);
  CHECK(small.integer("MinHeapDeltaBytes") == 196'608);
  const Jvm aggressive = jvm_with("-XX:+AggressiveHeap -Xmx1g", 2, Bytes(25'273'536'512), 17);
  CHECK(aggressive.integer("InitialHeapSize") == 408'944'640);
  CHECK(aggressive.integer("MaxNewSize") == 402'653'184);
}

TEST_CASE("another collector's flag is named, and what the JVM refuses is refused") {
  CHECK(jvm_with(serial + "-XX:MaxGCPauseMillis=50 -XX:-UseAdaptiveSizePolicy").warnings() ==
        std::vector<std::string>{"MaxGCPauseMillis, UseAdaptiveSizePolicy have no effect under Serial"});
  CHECK(jvm_with(parallel + "-XX:TargetSurvivorRatio=90").warnings() ==
        std::vector<std::string>{"TargetSurvivorRatio has no effect under Parallel"});
  CHECK(jvm_with(parallel + "-XX:+PrintGCDateStamps", 2, gib(4), 8).warnings().empty());
  for (const char* flags : {"-XX:+UseSerialGC", "-XX:ParallelGCThreads=0", "-XX:MinSurvivorRatio=2",
                            "-XX:InitialTenuringThreshold=9 -XX:MaxTenuringThreshold=4"}) {
    CHECK_THROWS_AS(jvm_with(parallel + flags), InputError);
  }
  CHECK(jvm_with("-XX:+UseShenandoahGC", 2, gib(4), 8).warnings() ==
        std::vector<std::string>{"JDK 8 is not modelled; using the nearest, JDK 17"});
  CHECK_THROWS_AS(parse_jdk_release("17.x"), InputError);
  CHECK(parse_jdk_release("8u472") == JdkRelease{8, 472});
}

TEST_CASE("a growing Serial heap has a Full GC at every step until JDK 21, and none in 25") {
  const StatisticalSpec program = steady_program(5, {kept(0.2)});
  // From 11 to 100 MiB of old data, by at most five thirds and one young pause at a time.
  CHECK(story_of(program, serial + "-Xms16m -Xmx512m", 21).count(PauseKind::full) >= 4);
  CHECK(story_of(program, serial + "-Xms16m -Xmx512m", 25).count(PauseKind::full) == 0);
}

TEST_CASE("System.gc() is two pauses under Parallel until JDK 21, and otherwise one") {
  StatisticalSpec program = steady_program(0.1);
  program.phases[0].then_collect = cause::system_gc;
  CHECK(story_of(program, parallel, 21).count(cause::system_gc) == 2);
  CHECK(story_of(program, parallel, 25).count(cause::system_gc) == 1);
  CHECK(story_of(program, serial, 21).count(cause::system_gc) == 1);
  CHECK(story_of(program, serial + "-XX:+DisableExplicitGC").pauses.empty());
}

TEST_CASE("a sudden flood of survivors fails promotion, which frees nothing and brings a Full GC") {
  StatisticalSpec program = steady_program(3, {kept(0)});
  program.populations[0].initial = mib(50);
  program.phases.push_back(
      {.duration = seconds(0.33), .allocation_rate = {mib(100).real()}, .shares = {{"kept", 0.9}}});
  program.phases.push_back(program.phases[0]);
  for (const std::string& collector : {serial, parallel + "-XX:-UseAdaptiveSizePolicy "}) {
    const RunStory story = story_of(program, collector + "-Xms100m -Xmx100m -Xmn40m");
    const auto failed = std::ranges::find_if(story.pauses, &PauseRecord::evacuation_failed);
    REQUIRE(failed != story.pauses.end());
    CHECK(failed->heap->used.after >= failed->heap->used.before);
    CHECK(failed[1].is_full_gc());
    CHECK(failed[1].start == failed->end());
    CHECK(story.end.outcome == Outcome::completed);
  }
}

TEST_CASE("live data may fill eden too, and more than that is out of memory") {
  for (const std::string& collector : {serial, parallel}) {
    CHECK(story_of(steady_program(7.2, {kept(0.1)}), collector + "-Xms100m -Xmx100m").end.outcome ==
          Outcome::completed);
    CHECK(story_of(steady_program(10, {kept(0.1)}), collector + "-Xms100m -Xmx100m").end.outcome ==
          Outcome::out_of_memory);
  }
}

TEST_CASE("an array that is too large for eden goes to the old generation without a pause") {
  const StatisticalSpec program = steady_program(1.1, {{.name = "array",
                                                        .lifetime = Lifetime::immortal,
                                                        .share = 0.999,
                                                        .shape = Shape::primitive_array,
                                                        .size = mib(100)}});
  for (const std::string& collector : {serial, parallel}) {
    const RunStory story = story_of(program, collector + "-Xms240m -Xmx240m");
    CHECK(story.pauses.empty());
    CHECK(to_mib(story.end.used_in_spaces.old) == near(101, 0.01));
  }
}

TEST_CASE("Parallel grows eden for throughput, and shrinks it for a pause goal or when the program rests") {
  const StatisticalSpec busy = steady_program(60, {{.name = "requests", .mean = mib(100), .share = 0.3}});
  const auto eden_after = [](const StatisticalSpec& program, const std::string& flags) {
    return story_of(program, parallel + "-Xms192m -Xmx1g " + flags).end.capacities.eden;
  };
  CHECK(eden_after(busy, "") > mib(200));
  CHECK(eden_after(busy, "-XX:MaxGCPauseMillis=4") < mib(40));
  CHECK(eden_after(steady_program(60), "") < mib(40));
  CHECK(eden_after(busy, "-XX:-UseAdaptiveSizePolicy") == mib(48));
}

}  // namespace heapcast::testing::generations_test
