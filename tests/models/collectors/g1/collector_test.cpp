#include <doctest/doctest.h>

#include <cmath>

#include "models/collectors/g1/card_table.hpp"
#include "models/jvm/causes.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::g1::collector_test {

using testing::near;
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
  CHECK(to_mib(first.insight->promoted) == near(40 / 1.01 / 2 - 5, 0.01));
}

TEST_CASE("overflow falls mostly on eden's survivors") {
  StatisticalSpec program = steady_program(0.4, {kept(Lifetime::queue, 100, 0.05)});
  program.phases.push_back(program.phases[0]);
  program.phases[1].shares["kept"] = 0.5;
  const RunStory story = story_of(program, small_heap + "-Xmn40m");
  const PauseRecord& second = story.pauses.at(1);
  const double overflow = second.insight->promoted / second.insight->copied;
  CHECK(overflow == near(0.76, 0.02));
  CHECK((*second.ages)[2] / (*story.pauses[0].ages)[1] == near(1 - 0.2 * overflow));
}

TEST_CASE("young pauses copy what dead humongous arrays hold, and marking does not count it") {
  StatisticalSpec program =
      steady_program(20, {kept(Lifetime::queue, 1, 0.1), arrays(Shape::reference_array)});
  program.populations[1].share = 0.05;
  const std::string flags = small_heap + "-Xmn40m ";
  const auto first_copied = [&](const std::string& more) {
    return to_mib(story_of(program, flags + more).pauses.at(0).insight->copied);
  };
  CHECK(first_copied("") == near(1, 0.01));
  program.populations[0].held_by = "arrays";
  CHECK(first_copied("") == near(40 / 1.01 / 0.95 * 0.1, 0.01));
  CHECK(first_copied("-XX:G1HeapRegionSize=2m") < 2);
  CHECK(to_mib(story_of(program, flags).cycles.at(0).live.value_or(Bytes())) < 3.1);
}

TEST_CASE("the cards of new humongous arrays of references lengthen the next pause") {
  const auto evacuation_ms = [](Shape shape, const std::string& flags) {
    Scenario scenario{
        .jvm = {.jdk = 21, .flags = split_flags("-XX:+UseG1GC -Xms1g -Xmx1g -Xmn18m " + flags), .cpus = 1},
        .workload = steady_program(0.4, {arrays(shape)})};
    scenario.costs.noise = 0;
    return to_ms(story_of(scenario).pauses.at(0).times->evacuate);
  };
  const double without = evacuation_ms(Shape::primitive_array, "");
  // 20 arrays of 1800 cards, which count 0.7 each, at 0.4 ms for a thousand.
  CHECK(evacuation_ms(Shape::reference_array, "") - without == near(20 * 1.8 * 0.7 * 0.4, 0.06));
  CHECK(evacuation_ms(Shape::reference_array, "-XX:G1RSetUpdatingPauseTimePercent=0") - without ==
        near(0.256 * 0.4, 0.01));
}

TEST_CASE("JDK 17's limit on pending cards creeps up while pauses find it reached") {
  CardTable table(600, 512);
  for (const double limit : {512.0, 563.2, 600.0, 600.0}) {
    table.dirty_array(mib(1));
    CHECK(table.cards(gib(1)).pending == near(limit));
    CHECK(table.cards(gib(1)).remembered == 0);
    table.clear();
  }
}

TEST_CASE("a program runs slower during a cycle, even with a CPU to spare") {
  Scenario scenario{.jvm = {.jdk = 21, .flags = split_flags(small_heap + "-XX:+AlwaysPreTouch"), .cpus = 8},
                    .workload = steady_program(30, {kept(Lifetime::cache, 50, 0.05)})};
  scenario.costs.marking_slowdown = 2;
  const RunStory story = story_of(scenario);
  Duration paused;
  Duration marking;
  for (const CycleRecord& cycle : story.cycles) marking += cycle.duration;
  for (const PauseRecord& pause : story.pauses) {
    paused += pause.duration;
    const auto within = [&](const CycleRecord& cycle) {
      return pause.start >= cycle.start && pause.start < cycle.end();
    };
    if (std::ranges::any_of(story.cycles, within)) marking -= pause.duration;
  }
  REQUIRE(marking > milliseconds(100));
  CHECK(to_ms(story.end.time - paused - seconds(30)) == near(to_ms(marking) / 2, 0.01));
}

TEST_CASE("the less that copying takes from a region at a time, the more regions fail") {
  const auto old_after_failure = [](Bytes per_visit) {
    Scenario scenario{.jvm = {.jdk = 21, .flags = split_flags(small_heap + "-Xmn110m")},
                      .workload = steady_program(1.2, {kept(Lifetime::queue, 100, 0.16)})};
    scenario.costs.live_data_per_visit = per_visit;
    const PauseRecord first = story_of(scenario).pauses.at(0);
    REQUIRE(first.evacuation_failed);
    return first.regions->old.after;
  };
  CHECK(old_after_failure(kib(2)) > 105);
  CHECK(old_after_failure(mib(1)) < 30);
}

TEST_CASE("after an overflow, promoted objects keep their share of the dead survivors") {
  const auto second_pause = [](double held, const std::string& young) {
    // All that survives one eden is dead by the end of the next.
    const Population brief{.name = "a", .lifetime = Lifetime::fixed, .mean = mib(20), .share = 0.5};
    Scenario scenario{.jvm = {.jdk = 21, .flags = split_flags("-Xms512m -Xmx512m " + young)},
                      .workload = steady_program(5, {brief})};
    scenario.costs.held_after_overflow = held;
    return to_mib(story_of(scenario).pauses.at(1).insight->copied);
  };
  // Of the 10 MiB in flight, 5 find room in survivor space.
  CHECK(second_pause(0, "-Xmn40m") == near(10, 0.01));
  CHECK(second_pause(0.8, "-Xmn40m") == near(14, 0.02));
  CHECK(second_pause(0.8, "-Xmn160m") == near(10, 0.01));
}

TEST_CASE("copying a survivor again takes its factor, and copying out of eden does not") {
  const auto evacuation_ms = [](double factor, std::size_t pause) {
    Scenario scenario{
        .jvm = {.jdk = 21,
                .flags = split_flags(small_heap + "-Xmn60m -XX:+AlwaysPreTouch -XX:ParallelGCThreads=1")},
        .costs = {.roots = {}, .scan_per_thousand_cards = {}, .noise = 0, .recopy_factor = factor},
        .workload = steady_program(2, {{.name = "a", .lifetime = Lifetime::immortal, .share = 0.03}})};
    return to_ms(story_of(scenario).pauses.at(pause).times->evacuate);
  };
  CHECK(evacuation_ms(0.5, 0) == evacuation_ms(1, 0));
  CHECK(evacuation_ms(1, 1) - evacuation_ms(0.5, 1) == near(evacuation_ms(1, 0) / 2, 0.05));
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
  for (std::size_t i = 0; i < sizes.size(); ++i) CHECK(sizes[i] == near(21 / std::pow(0.6, i), 0.04));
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
