#include <doctest/doctest.h>

#include <algorithm>

#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "sim/core/random.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::shenandoah::collector_test {

using testing::check_holds;
using testing::near;

struct Story : testing::RunStory {
  Interests interests() const override { return {.survival = true, .heap = true}; }
  void on_phase(const PhaseRecord& phase) override { phases.push_back(phase); }
  void on_survival(const SurvivalRecord& survival) override { survivals.push_back(survival); }
  void on_heap(const HeapSnapshot& heap) override {
    const auto pinned = [](const Region& region) { return region.state == RegionState::pinned; };
    most_pinned = std::max(most_pinned, std::count_if(heap.regions.begin(), heap.regions.end(), pinned));
  }

  std::vector<PhaseRecord> phases;
  std::vector<SurvivalRecord> survivals;
  std::ptrdiff_t most_pinned = 0;
};

/// Four seconds of 100 MiB/s over a cache of 16 MiB, in a heap of 64 MiB.
struct Setup {
  explicit Setup(const std::string& flags = "", int jdk = 21) {
    scenario.jvm.jdk = jdk;
    scenario.jvm.flags = split_flags(
        "-XX:+UseShenandoahGC -XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions -Xmx64m " +
        flags);
    spec.populations = {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(16), .share = 0.1}};
    spec.phases = {{.duration = seconds(4), .allocation_rate = {mib(100).real()}}};
  }

  Story run(const Registry* registry = nullptr) {
    scenario.workload = spec;
    Story story;
    story.end = simulate(scenario, {&story}, {.registry = registry, .check_invariants = true});
    return story;
  }

  Scenario scenario;
  StatisticalSpec spec;
};

TEST_CASE("Shenandoah learns for five cycles, and then keeps ahead of a steady program") {
  for (const int jdk : {17, 21, 25}) {
    Setup setup("", jdk);
    setup.scenario.costs.shenandoah.marking_factor = 4;
    const Story story = setup.run();
    REQUIRE(story.cycles.size() > 8);
    check_holds(story.cycles[4].trigger, "Learning 5 of 5");
    check_holds(story.cycles.back().trigger, "Average GC time");
    CHECK(story.count(PauseKind::degenerated) + story.count(PauseKind::full) == 0);
    CHECK(to_mib(story.cycles.back().live.value_or(Bytes())) == near(jdk == 25 ? 17.13 : 16, 0.01));
    const SurvivalRecord& last = story.survivals.back();
    CHECK(last.heap.predicted == near(last.heap.simulated, 0.02));
    CHECK(last.heap.simulated * last.heap_regions / 4 == near(jdk == 25 ? 17.13 : 16, 0.01));
  }
}

TEST_CASE("a heap of dead regions is collected without evacuation") {
  for (const int jdk : {21, 25}) {
    Setup setup("", jdk);
    setup.spec.populations.clear();
    const Story story = setup.run();
    CHECK(story.count(CycleOutcome::abbreviated) == std::ssize(story.cycles));
    CHECK(story.count(PauseKind::final_roots) == (jdk == 25 ? 0 : std::ssize(story.cycles)));
    CHECK(story.cycles.size() > 5);
  }
}

TEST_CASE("marking does not look into humongous arrays of primitives") {
  const auto marking_time = [](Shape shape) {
    Setup setup;
    setup.scenario.costs.noise = 0;
    setup.spec.populations = {{.name = "arrays",
                               .lifetime = Lifetime::immortal,
                               .initial = mib(20),
                               .shape = shape,
                               .size = mib(2)}};
    const std::vector<PhaseRecord> phases = setup.run().phases;
    const auto marking = std::find_if(phases.rbegin(), phases.rend(), [](const PhaseRecord& phase) {
      return phase.name == "Concurrent marking";
    });
    return to_ms(marking->duration);
  };
  CHECK(marking_time(Shape::primitive_array) < 0.01);
  // 20 MiB by volume and by 5.2 million slots, times Shenandoah's factor.
  CHECK(marking_time(Shape::reference_array) == near((20 * 0.12 + 5.243 * 4.5) * 1.75, 0.01));
}

TEST_CASE("what is allocated during a cycle outlives it") {
  Setup setup("-XX:-ShenandoahPacing -XX:ShenandoahGCHeuristics=static -XX:ShenandoahMinFreeThreshold=50");
  setup.spec.populations.clear();
  setup.scenario.costs.noise = 0;
  setup.scenario.costs.first_touch_per_mib = {};
  setup.scenario.costs.shenandoah.pause = milliseconds(5);
  setup.scenario.costs.shenandoah.barrier_slowdown = setup.scenario.costs.shenandoah.cycle_slowdown = 1;
  const Story story = setup.run();
  const auto cleanup = std::ranges::find(story.phases, "Concurrent cleanup", &PhaseRecord::name);
  REQUIRE(cleanup != story.phases.end());
  const Duration running = cleanup->end() - story.pauses[0].end() - story.pauses[1].duration;
  CHECK(to_mib(cleanup->heap.value_or(HeapUsage{}).used.after) == near(100 * to_seconds(running), 0.05));
}

TEST_CASE("the pacer trades degenerated collections for stalls") {
  const auto hurried = [](const std::string& flags) {
    Setup setup(flags);
    setup.spec.phases = {{.duration = seconds(0.3), .allocation_rate = {mib(2000).real()}}};
    return setup.run();
  };
  const Story paced = hurried("");
  CHECK(paced.count(PauseKind::degenerated) == 0);
  CHECK(paced.end.stalled > paced.end.time / 4);
  const Story unpaced = hurried("-XX:-ShenandoahPacing");
  CHECK(unpaced.count(PauseKind::degenerated) > 5);
  CHECK(unpaced.count(CycleOutcome::cancelled) > 5);
}

TEST_CASE("a long limit on pacing holds the program for no longer than the cycle") {
  Setup setup("-XX:ShenandoahPacingMaxDelay=100000000");
  setup.spec.phases = {{.duration = seconds(0.3), .allocation_rate = {mib(2000).real()}}};
  const Story story = setup.run();
  Duration in_cycles;
  for (const CycleRecord& cycle : story.cycles) in_cycles += cycle.duration + milliseconds(10);
  CHECK(story.end.stalled > in_cycles / 4);
  CHECK(story.end.stalled < in_cycles);
}

TEST_CASE("after four degenerated collections in a row comes a full one") {
  Setup setup;
  setup.scenario.heuristics.shenandoah_trigger.name = "passive";
  const Story story = setup.run();
  REQUIRE(story.pauses.size() > 5);
  for (const int i : {0, 1, 2, 3, 5}) CHECK(story.pauses[i].cause == "Outside of Cycle");
  CHECK(story.pauses[4].kind == PauseKind::full);
  CHECK(to_mib(story.pauses[4].heap.value_or(HeapUsage{}).used.after) == near(16, 0.03));

  const Story passive_mode = Setup("-XX:ShenandoahGCMode=passive").run();
  CHECK(passive_mode.count(PauseKind::degenerated) == std::ssize(passive_mode.pauses));
  const Story only_full = Setup("-XX:ShenandoahGCMode=passive -XX:-ShenandoahDegeneratedGC").run();
  CHECK(only_full.count(PauseKind::full) == std::ssize(only_full.pauses));
}

TEST_CASE("a collection set that does not fit ends in a Full GC") {
  Setup setup("-XX:ShenandoahGCHeuristics=static");
  setup.spec.populations[0].share = 0.3;
  const Story story = setup.run();
  const auto pause = std::ranges::find(story.pauses, PauseKind::degenerated, &PauseRecord::kind);
  REQUIRE(pause != story.pauses.end());
  CHECK(pause->cause == "Evacuation");
  CHECK(pause->upgraded_to_full);
  CHECK(story.end.outcome == Outcome::completed);
}

TEST_CASE("a leak ends in OutOfMemoryError, with the reserve still free") {
  for (const int jdk : {17, 21, 25}) {
    Setup setup("", jdk);
    setup.spec.populations = {{.name = "leak", .lifetime = Lifetime::immortal, .share = 0.5}};
    const RunEnd end = setup.run().end;
    CHECK(end.outcome == Outcome::out_of_memory);
    CHECK(to_mib(end.reachable) == near(64 * 0.95, 0.02));
  }
}

TEST_CASE("only a Full GC makes room between humongous objects") {
  const auto outcome = [](const std::string& flags) {
    Setup setup(flags + " -XX:ShenandoahGCMode=passive");
    setup.spec.populations = {
        {.name = "kept", .lifetime = Lifetime::immortal, .shape = Shape::primitive_array, .size = kib(300)},
        {.name = "huge", .lifetime = Lifetime::immortal, .shape = Shape::primitive_array, .size = mib(30)}};
    const ByteRate rate{mib(50).real()};
    setup.spec.phases = {{.duration = seconds(1), .allocation_rate = rate, .shares = {{"kept", 0.05}}},
                         {.duration = seconds(0.7), .allocation_rate = rate, .shares = {{"huge", 1}}}};
    return setup.run().end.outcome;
  };
  CHECK(outcome("") == Outcome::completed);
  CHECK(outcome("-XX:-ShenandoahHumongousMoves") == Outcome::out_of_memory);
}

TEST_CASE("compact and aggressive heuristics collect more often than static ones") {
  const auto cycles = [](const std::string& name) {
    return Setup("-XX:ShenandoahGCHeuristics=" + name).run().cycles;
  };
  const auto compact = cycles("compact");
  check_holds(compact.back().trigger, "Allocated since last cycle");
  CHECK(compact.size() > 3 * cycles("static").size());
  CHECK(cycles("aggressive").size() > compact.size());
}

TEST_CASE("an idle program gets the guaranteed cycle, and gives its heap back") {
  Setup setup("-Xms32m");
  setup.spec.phases.push_back({.duration = seconds(1000), .idle = 1});
  const Story story = setup.run();
  CHECK(std::ranges::count_if(story.cycles, [](const CycleRecord& cycle) {
          return cycle.trigger.starts_with("Time since last GC (30000");
        }) == 3);
  CHECK(story.end.peak_committed > mib(48));
  CHECK(story.end.committed == mib(32));
}

TEST_CASE("growing class metadata starts cycles, up to its limit") {
  const auto loading = [](const std::string& flags) {
    Setup setup(flags);
    setup.spec.phases = {{.duration = seconds(4), .metaspace_loaded = mib(45)}};
    return setup.run();
  };
  const Story story = loading("");
  REQUIRE(story.cycles.size() == 2);  // at 21 MiB, and at that over 0.6
  CHECK(story.cycles[0].trigger == "Metadata GC Threshold");
  CHECK(loading("-XX:-ClassUnloading").cycles.empty());
  CHECK(loading("-XX:MaxMetaspaceSize=40m").end.outcome == Outcome::out_of_memory);
}

TEST_CASE("System.gc() waits for a cycle, a Full GC or nothing, as the flags say") {
  const auto asking = [](const std::string& flags, int jdk = 21) {
    Setup setup(flags, jdk);
    setup.spec.phases = {
        {.duration = seconds(0.1), .allocation_rate = {mib(100).real()}, .then_collect = "System.gc()"}};
    return setup.run();
  };
  const Story story = asking("");
  REQUIRE(story.cycles.size() == 1);
  CHECK(story.cycles[0].trigger == "Explicit GC request (System.gc())");
  CHECK(story.end.time == story.cycles[0].end());
  CHECK(asking("", 25).cycles.at(0).trigger == "GC request (System.gc())");
  CHECK(asking("-XX:-ExplicitGCInvokesConcurrent").pauses.at(0).kind == PauseKind::full);
  CHECK(asking("-XX:+DisableExplicitGC").pauses.empty());
}

TEST_CASE("pinned regions are not collected") {
  Setup setup;
  const Story free = setup.run();
  setup.spec.pinned_objects = 100;
  const Story pinned = setup.run();
  CHECK(free.most_pinned == 0);
  CHECK(pinned.most_pinned > 50);
  CHECK(pinned.cycles.size() > free.cycles.size());
}

TEST_CASE("a trigger of one's own is found in the registry") {
  struct EveryHalfSecond : CycleTrigger {
    Verdict poll(const HeapPoll& heap) override {
      return heap.now < due ? Verdict{.wait = due - heap.now} : Verdict{"Half a second has passed"};
    }
    void observe_start(Duration now, bool /*requested*/) override { due = now + seconds(0.5); }
    Duration due = seconds(0.5);
  };
  Registry registry = Registry::built_in();
  registry.shenandoah_triggers.add("clock", "",
                                   [](HeuristicSetup&) { return std::make_unique<EveryHalfSecond>(); });
  Setup setup("-Xmx256m");
  setup.scenario.heuristics.shenandoah_trigger.name = "clock";
  CHECK(to_seconds(setup.run(&registry).cycles.at(5).start) == near(3, 0.01));
  check_holds(testing::input_error_of([&] { setup.run(); }),
              "adaptive, aggressive, compact, hotspot, passive, static");
}

TEST_CASE("Shenandoah keeps its invariants under random flags and programs") {
  const std::vector<std::string> extras{"",
                                        "-XX:ShenandoahGCHeuristics=static",
                                        "-XX:ShenandoahGCHeuristics=compact",
                                        "-XX:ShenandoahGCMode=passive",
                                        "-XX:-ShenandoahPacing",
                                        "-XX:-ShenandoahEvacReserveOverflow",
                                        "-XX:SoftMaxHeapSize=40m",
                                        "-XX:ShenandoahEvacReserve=40",
                                        "-XX:ShenandoahFullGCThreshold=0",
                                        "-XX:ConcGCThreads=4",
                                        "-XX:ShenandoahRegionSize=4m",
                                        "-XX:ShenandoahControlIntervalMin=200",
                                        "-XX:ShenandoahPacingCycleSlack=100",
                                        "-XX:ShenandoahUncommitDelay=0"};
  for (int seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    Random random(seed, "test");
    const auto extra = [&] { return extras[random.below(static_cast<int>(extras.size()))] + " "; };
    std::string flags = "-Xms8m " + extra();
    flags += extra();
    Setup setup(flags, 17 + 4 * random.below(3));
    setup.scenario.seed = seed;
    setup.spec.threads = 1 + random.below(8);
    setup.spec.pinned_objects = random.below(3) * 2.5;
    setup.spec.populations = {{.name = "cache",
                               .lifetime = Lifetime::cache,
                               .capacity = mib(random.uniform(1, 50)),
                               .share = random.uniform(0, 0.4)},
                              {.name = "sessions",
                               .lifetime = Lifetime::lognormal,
                               .mean = mib(30),
                               .share = random.uniform(0, 0.2)},
                              {.name = "buffers",
                               .lifetime = Lifetime::queue,
                               .capacity = mib(8),
                               .share = random.uniform(0, 0.3),
                               .shape = Shape::primitive_array,
                               .size = kib(70),
                               .max_size = kib(random.uniform(80, 3000))}};
    setup.spec.phases = {{.duration = seconds(0.2),
                          .allocation_rate = {mib(random.uniform(100, 1500)).real()},
                          .then_collect = seed % 2 == 0 ? "System.gc()" : "CodeCache GC Threshold"}};
    setup.spec.repeat = 2;
    const Story story = setup.run();
    CHECK(story.end.reachable <= story.end.used);
    CHECK(story.end.peak_used <= story.end.peak_committed);
    CHECK(std::ranges::is_sorted(story.pauses, {}, &PauseRecord::id));
    // Nobody watches this one.
    CHECK(simulate(setup.scenario, {}).time == story.end.time);
  }
}

}  // namespace heapcast::shenandoah::collector_test
