#include <doctest/doctest.h>

#include <cmath>

#include "models/jvm/causes.hpp"
#include "support/story.hpp"

namespace heapcast::g1::collector_test {

using doctest::Approx;
using testing::RunStory;
using testing::steady_program;
using testing::story_of;

const std::string small_heap = "-Xms128m -Xmx128m ";

Population kept(Lifetime lifetime, double capacity_mib, double share) {
  return {.name = "kept", .lifetime = lifetime, .capacity = mib(capacity_mib), .share = share};
}

Population arrays(Shape shape) {
  return {.name = "arrays",
          .lifetime = Lifetime::fixed,
          .mean = kib(1),
          .share = 0.5,
          .shape = shape,
          .size = kib(900)};
}

TEST_CASE("immortal data is copied once per age, and then promoted") {
  const RunStory story =
      story_of(steady_program(3, {{.name = "a", .lifetime = Lifetime::immortal, .share = 0.01}}),
               small_heap + "-Xmn40m -XX:MaxTenuringThreshold=3");
  const PauseRecord& fourth = story.pauses.at(3);
  CHECK(story.pauses[2].insight->promoted == Bytes());
  CHECK(fourth.insight->promoted == (*story.pauses[0].ages)[1]);
  CHECK((*fourth.ages)[3] == (*story.pauses[1].ages)[1]);
  CHECK((*fourth.ages)[4] == Bytes());
}

TEST_CASE("survivors that do not fit go to the old generation") {
  const RunStory story =
      story_of(steady_program(0.5, {kept(Lifetime::queue, 100, 0.5)}), small_heap + "-Xmn40m");
  const PauseRecord& first = story.pauses.at(0);
  CHECK(first.regions->survivor.after == 5);
  CHECK(to_mib(first.insight->promoted) == Approx(40 / 1.01 / 2 - 5).epsilon(0.01));
}

TEST_CASE("marking frees whole regions of a queue, and leaves a cache to mixed pauses") {
  const auto freed_by_remark = [](const RunStory& story) {
    Bytes freed;
    for (const PauseRecord& pause : story.pauses) {
      if (pause.kind == PauseKind::remark) freed += pause.heap->used.before - pause.heap->used.after;
    }
    return freed;
  };
  for (const int jdk : {17, 21, 25}) {
    const RunStory queue = story_of(steady_program(30, {kept(Lifetime::queue, 30, 0.1)}), small_heap, jdk);
    const RunStory cache = story_of(steady_program(30, {kept(Lifetime::cache, 30, 0.1)}), small_heap, jdk);
    CHECK(freed_by_remark(queue) > mib(100));
    CHECK(freed_by_remark(cache) < mib(5));
    CHECK(cache.count(PauseKind::mixed) >= cache.count(PauseKind::prepare_mixed));
    CHECK(cache.count(PauseKind::prepare_mixed) > 1);
    CHECK(queue.count(PauseKind::full) + cache.count(PauseKind::full) <= 1);
  }
}

TEST_CASE(
    "a young pause frees humongous arrays of primitives and undoes the cycle, but not those of references") {
  const RunStory primitives = story_of(steady_program(10, {arrays(Shape::primitive_array)}), small_heap);
  CHECK(primitives.count(CycleOutcome::undone) > 3);
  CHECK(primitives.count(PauseKind::remark) == 0);
  const RunStory references = story_of(steady_program(10, {arrays(Shape::reference_array)}), small_heap);
  CHECK(references.count(CycleOutcome::undone) < references.count(PauseKind::remark) / 3);
  CHECK(references.count(PauseKind::remark) > 3);
  const RunStory ordinary =
      story_of(steady_program(10, {arrays(Shape::reference_array)}), small_heap + "-XX:G1HeapRegionSize=2m");
  CHECK(ordinary.cycles.empty());
}

TEST_CASE("a leak fails evacuation, then takes two Full GCs, and then runs out of memory") {
  for (const int jdk : {17, 21, 25}) {
    const RunStory story = story_of(
        steady_program(30, {{.name = "a", .lifetime = Lifetime::immortal, .share = 0.2}}), small_heap, jdk);
    CHECK(story.end.outcome == Outcome::out_of_memory);
    CHECK(to_mib(story.end.reachable) > 120);
    CHECK(std::ranges::any_of(story.pauses, &PauseRecord::evacuation_failed));
    CHECK(story.pauses.rbegin()[0].kind == PauseKind::full);
    CHECK(story.pauses.rbegin()[1].kind == PauseKind::full);
    CHECK((story.count(cause::preventive) > 0) == (jdk == 17));
  }
}

TEST_CASE("System.gc() is full, concurrent or ignored, and shrinks a heap that may shrink") {
  StatisticalSpec program = steady_program(0.1);
  program.phases[0].then_collect = cause::system_gc;
  const RunStory full = story_of(program, "-XX:InitialHeapSize=128m -Xmx128m");
  CHECK(full.pauses.back().kind == PauseKind::full);
  CHECK(full.end.committed == mib(8));
  CHECK(story_of(program, small_heap).end.committed == mib(128));
  CHECK(story_of(program, small_heap + "-XX:+ExplicitGCInvokesConcurrent").pauses.back().kind ==
        PauseKind::concurrent_start);
  CHECK(story_of(program, small_heap + "-XX:+DisableExplicitGC").count(cause::system_gc) == 0);
}

TEST_CASE("an idle program gets periodic collections") {
  const StatisticalSpec idle{.phases = {{.duration = seconds(10.5)}}};
  CHECK(story_of(idle, small_heap).pauses.empty());
  CHECK(story_of(idle, small_heap + "-XX:G1PeriodicGCInterval=1000").count(cause::periodic) == 10);
}

TEST_CASE("steady class loading starts cycles near 21, 35, 58 and 97 MiB") {
  StatisticalSpec program = steady_program(100);
  program.phases[0].metaspace_loaded = mib(120);
  std::vector<double> sizes;
  for (const PauseRecord& pause : story_of(program, small_heap).pauses) {
    if (pause.cause == cause::metadata) sizes.push_back(to_mib(pause.metaspace->used.before));
  }
  REQUIRE(sizes.size() == 4);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    CHECK(sizes[i] == Approx(21 / std::pow(0.6, i)).epsilon(0.04));
  CHECK(story_of(program, small_heap + "-XX:MaxMetaspaceSize=64m").end.outcome == Outcome::out_of_memory);
}

TEST_CASE("a program that is taken up in mid-run begins with its old data") {
  StatisticalSpec program =
      steady_program(1, {{.name = "a", .lifetime = Lifetime::immortal, .initial = mib(40)}});
  program.initial_garbage = mib(10);
  program.initial_heap = mib(200);
  const PauseRecord first = story_of(program, "-Xms16m -Xmx1g").pauses.at(0);
  CHECK(first.regions->old.before == 52);
  CHECK(first.insight->copied == Bytes());
  CHECK(first.heap->committed == mib(200));
}

}  // namespace heapcast::g1::collector_test
