#include <doctest/doctest.h>

#include <algorithm>

#include "models/collectors/g1/heap_sizing.hpp"
#include "models/predictors/decaying_sequence.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::g1::releases_test {

using testing::near;

Jvm jvm_of(int jdk, const std::string& flags = "") {
  return Jvm({.jdk = jdk, .flags = split_flags("-XX:+UseG1GC " + flags)});
}

TEST_CASE("releases before 15 size regions by the mean heap, and round down") {
  for (const int jdk : {8, 11, 14}) CHECK(jvm_of(jdk, "-Xms16m -Xmx12g").size("G1HeapRegionSize") == mib(2));
  for (const int jdk : {15, 17}) CHECK(jvm_of(jdk, "-Xms16m -Xmx12g").size("G1HeapRegionSize") == mib(8));
}

TEST_CASE("releases 17 to 19 collect preventively, and 20 does on request") {
  for (const int jdk : {17, 18, 19}) CHECK(jvm_of(jdk).enabled("G1UsePreventiveGC"));
  for (const int jdk : {8, 11, 16, 20}) CHECK_FALSE(jvm_of(jdk).enabled("G1UsePreventiveGC"));
  const std::string asked = "-XX:+UnlockDiagnosticVMOptions -XX:+G1UsePreventiveGC";
  CHECK(jvm_of(20, asked).enabled("G1UsePreventiveGC"));
  CHECK(jvm_of(11, asked).warnings() ==
        std::vector<std::string>{
            "JDK 11 would not start with G1UsePreventiveGC, which was added in JDK 17; heapcast ignores it"});
}

TEST_CASE("releases 8 and 11 reckon the variance from the new mean") {
  DecayingSequence sequence;
  for (const double sample : {10, 20, 30, 40, 50}) sequence.add(sample);
  CHECK(Margin{0.5, true}.predict(sequence) == near(38.779130, 1e-7));
  CHECK(Margin{0.5}.predict(sequence) == near(40.050093, 1e-7));
}

TEST_CASE("release 8 grows the heap at every pause while pauses take over a tenth of the time") {
  HotSpotHeapSizing sizing(jvm_of(8, "-Xms64m -Xmx200m"));
  sizing.observe_pause(milliseconds(905), seconds(1));
  CHECK(sizing.after_young_pause({.committed = mib(64)}) == mib(64));
  sizing.observe_pause(milliseconds(1850), seconds(2));
  for (int pause = 0; pause < 2; ++pause)
    CHECK(sizing.after_young_pause({.committed = mib(64)}) == mib(64) + Bytes(28'521'267));
}

TEST_CASE("release 8 frees empty regions at Cleanup and compacts on one thread, unlike 11") {
  StatisticalSpec program = testing::steady_program(
      8, {{.name = "a", .lifetime = Lifetime::queue, .capacity = mib(30), .share = 0.3}});
  for (const int jdk : {8, 11}) {
    const testing::RunStory story = testing::story_of(program, "-XX:+UseG1GC -Xms128m -Xmx128m -Xmn20m", jdk);
    Bytes by_remark;
    Bytes by_cleanup;
    for (const PauseRecord& pause : story.pauses) {
      const Bytes freed = pause.heap->used.before - pause.heap->used.after;
      if (pause.is(Role::aside)) (pause.kind == PauseKind::remark ? by_remark : by_cleanup) += freed;
    }
    CHECK(by_cleanup.positive() == (jdk == 8));
    CHECK(by_remark.positive() == (jdk == 11));
  }
  program.populations.front().capacity = mib(200);
  for (const int jdk : {8, 11}) {
    const testing::RunStory story = testing::story_of(program, "-XX:+UseG1GC -Xms128m -Xmx128m", jdk);
    const auto full = std::ranges::find(story.pauses, PauseKind::full, &PauseRecord::kind);
    REQUIRE(full != story.pauses.end());
    CHECK(full->workers == (jdk == 8 ? 1 : 2));
    CHECK(full->cause == (jdk == 8 ? "Allocation Failure" : "G1 Evacuation Pause"));
  }
}

}  // namespace heapcast::g1::releases_test
