#include <doctest/doctest.h>

#include "models/collectors/shenandoah/generational/rules.hpp"
#include "models/collectors/shenandoah/scope.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::shenandoah::generational_test {

using testing::near;

const std::string mode =
    "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational -XX:+UnlockExperimentalVMOptions ";

GenerationalSettings settings_with(const std::string& flags) {
  return GenerationalSettings(Jvm({.jdk = 25, .flags = split_flags(mode + flags)}));
}

AgeTable table_of(std::initializer_list<std::int64_t> bytes) {
  AgeTable table{};
  std::ranges::transform(bytes, table.begin(), [](std::int64_t each) { return Bytes(each); });
  return table;
}

std::int64_t whole_kib(Bytes size) {
  return floor_div(size, kib(1));
}

TEST_CASE("only JDK 25 has the generational mode") {
  testing::check_holds(testing::input_error_of([] { Jvm({.jdk = 21, .flags = split_flags(mode)}); }),
                       "choose JDK 25");
}

TEST_CASE("the young generation's limits are those that a real JVM logs") {
  CHECK(settings_with("-Xmx100m").smallest_young == mib(20));
  CHECK(settings_with("-Xmx100m").largest_young == mib(100));
  CHECK(settings_with("-Xmx100m -Xmn20m").largest_young == mib(20));
  CHECK(settings_with("-Xmx100m -XX:NewRatio=3").largest_young == mib(25));
}

TEST_CASE("the tenuring threshold lies above the oldest age at which many die") {
  const GenerationalSettings settings = settings_with("-Xmx1g");
  CHECK(tenuring_threshold(table_of({1000000, 200000, 100000, 95000}),
                           table_of({0, 210000, 120000, 96000, 94000}), 4, settings) == 3);
  // Age 3 has been promoted, which looks like death, and so is not examined.
  const AgeTable before = table_of({69229512, 26851104, 43989760});
  const AgeTable now = table_of({0, 26207864, 26851104, 15914456});
  CHECK(tenuring_threshold(before, now, 2, settings) == 2);
  CHECK(tenuring_threshold(before, now, 2,
                           settings_with("-XX:-ShenandoahGenerationalCensusIgnoreOlderCohorts")) == 4);
  CHECK(tenuring_threshold(now, table_of({0, 0, 19714712}), 2, settings) == 3);
  CHECK(tenuring_threshold({}, now, 16, settings) == 1);
}

TEST_CASE("copy budgets follow the young generation's size and old's free regions") {
  const GenerationalSettings settings = settings_with("-Xmx768m");
  const auto young_limit = [&](int old_regions) {
    const CopyBudgets budgets = copy_budgets({mib(768) - kib(256) * old_regions, gib(1)}, false, settings);
    return whole_kib(budgets.young / settings.evacuation_waste + kib(0.5));
  };
  CHECK(young_limit(0) == near(32767, 1e-4));
  CHECK(young_limit(238) == 30229);
  CHECK(young_limit(85) == 31861);
  const FreeMemory free{mib(768) - kib(21760), gib(1), kib(21760), 85};
  CHECK(whole_kib(copy_budgets(free, false, settings).promotion / settings.promotion_waste) == 18133);
  CHECK(copy_budgets(free, true, settings).old == kib(21760));
  CHECK(copy_budgets(free, true, settings).promotion == Bytes());
}

TEST_CASE(
    "a young cycle takes old candidates and aged regions by their budgets, and skips what does not fit") {
  const GenerationalSettings settings = settings_with("-Xmx64m");
  const Eligible eligible{.young = {{0, kib(100), kib(156)},
                                    {1, kib(150), kib(106)},
                                    {2, kib(10), kib(70)},
                                    {3, kib(1), kib(12)}},
                          .aged = {{4, kib(200), kib(56)}, {5, kib(50), kib(206)}},
                          .old = {{6, kib(100), kib(156)}, {7, kib(200), kib(56)}}};
  const GenerationalChoice choice =
      choose_young_set({.garbage = mib(1)}, eligible, {kib(240), kib(240), kib(280)}, settings);
  CHECK(choice.set.regions == std::vector{0, 2, 5, 6});
  CHECK(choice.promoted == kib(50));
  CHECK(choice.refused == kib(200));
  CHECK(choice.young() == kib(110));
}

TEST_CASE("scattered old regions are candidates, however full") {
  const GenerationalSettings settings = settings_with("-Xmx360m");
  const auto chosen_with = [&](int stride) {
    std::vector<Candidate> regions(145);
    for (int i = 0; i < 145; ++i) regions[i] = {i * stride, i < 2 ? kib(100) : kib(250)};
    return choose_old_candidates(regions, settings);
  };
  CHECK(chosen_with(3).for_defragmentation == 18);
  CHECK(chosen_with(3).regions.size() == 20);
  CHECK(chosen_with(1).regions.size() == 2);
}

TEST_CASE("old cycles start after less and less growth") {
  const GenerationalSettings settings = settings_with("-Xmx360m");
  OldGrowthTrigger trigger(mib(360), settings);
  CHECK(trigger.threshold() == kib(34560));
  CHECK(trigger.poll(kib(36000), mib(360)).empty());
  CHECK_FALSE(trigger.poll(kib(37375), mib(360)).empty());
  for (int cycle = 0; cycle < 50; ++cycle) trigger.observe_young_cycle();
  CHECK_FALSE(trigger.poll(kib(36000), mib(360)).empty());
  trigger.observe_marking(kib(36605));
  CHECK(whole_kib(trigger.threshold()) == 45756);
  trigger.observe_marking(kib(62931));
  CHECK(whole_kib(trigger.threshold()) == 70797);
  trigger.observe_marking(kib(57908));
  CHECK(whole_kib(trigger.threshold()) == 65146);
}

StatisticalSpec sessions() {
  return testing::steady_program(
      40, {{.name = "base", .lifetime = Lifetime::immortal, .initial = mib(150)},
           {.name = "sessions", .lifetime = Lifetime::queue, .capacity = mib(60), .share = 0.08}});
}

std::ptrdiff_t triggered_by(const testing::RunStory& story, std::string_view start) {
  return std::ranges::count_if(story.cycles,
                               [&](const CycleRecord& cycle) { return cycle.trigger.starts_with(start); });
}

TEST_CASE("old marking and mixed cycles keep promoted garbage in bounds, for less work than whole cycles") {
  const testing::RunStory story = testing::story_of(sessions(), mode + "-Xms400m -Xmx400m", 25);
  REQUIRE(story.end.outcome == Outcome::completed);
  CHECK(story.count(PauseKind::full) + story.count(PauseKind::degenerated) == 0);
  CHECK(triggered_by(story, "Old has overgrown") > 2);
  CHECK(story.end.promoted_outside_pauses > mib(100));
  for (const CycleRecord& cycle : story.cycles) CHECK(cycle.old_used.value_or(Bytes()) < mib(290));
  const testing::RunStory whole = testing::story_of(sessions(), "-XX:+UseShenandoahGC -Xms400m -Xmx400m", 25);
  CHECK(story.end.concurrent_cpu < whole.end.concurrent_cpu);
}

TEST_CASE("young cycles interrupt old marking, unless a flag forbids that") {
  StatisticalSpec program = sessions();
  program.phases[0].allocation_rate = {mib(500).real()};
  program.phases[0].duration = seconds(8);
  const std::string flags = mode + "-Xms360m -Xmx360m -XX:+UnlockDiagnosticVMOptions ";
  CHECK(triggered_by(testing::story_of(program, flags, 25), "Resume marking old") > 0);
  const testing::RunStory steady =
      testing::story_of(program, flags + "-XX:-ShenandoahAllowOldMarkingPreemption", 25);
  CHECK(triggered_by(steady, "Resume marking old") <= steady.count(PauseKind::degenerated));
}

TEST_CASE("a requested collection is a global cycle, which finds old garbage too") {
  StatisticalSpec program = sessions();
  program.phases[0].then_collect = "System.gc()";
  const CycleRecord last = testing::story_of(program, mode + "-Xms400m -Xmx400m", 25).cycles.back();
  CHECK(scope_of(last.roles) == Scope::global);
  CHECK(to_mib(last.live.value()) == near(211, 0.02));
}

}  // namespace heapcast::shenandoah::generational_test
