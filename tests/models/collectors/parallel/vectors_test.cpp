#include <doctest/doctest.h>

#include "models/collectors/parallel/full_gc_rules.hpp"
#include "models/collectors/parallel/size_policy.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/flag_words.hpp"
#include "support/near.hpp"

namespace heapcast::parallel::vectors_test {

// The figures are those of real runs. Sizes are in units of the alignment.
using namespace generations;
using testing::near;

constexpr Bytes a = space_alignment;

Jvm parallel_jvm(const std::string& flags, int jdk = 17, const std::string& version = "") {
  return Jvm({.jdk = jdk, .flags = split_flags("-XX:+UseParallelGC " + flags), .version = version});
}

std::int64_t units(Bytes size) {
  return ceil_div(size, a);
}

TEST_CASE("Parallel's policy follows a real start-up, pause by pause") {
  struct Row {
    double pause_ms, gap_ms;
    std::int64_t survived, promoted;
    bool overflowed;
    double cost, expected_promotion;
    int threshold, survivor, eden, eden_after, young, to_start, to_end;
  };
  const Jvm jvm = parallel_jvm("-Xms48m -Xmx384m");
  const Bounds bounds = bounds_of(jvm, a);
  SizePolicy policy(jvm, Registry::built_in().plug_ins.get<ParallelCatalogs>(), {});
  YoungLayout layout = first_layout(bounds.young.initial, jvm);
  CHECK(layout == YoungLayout{a * 32, a * 24, {a * 28, a * 32}, {a * 24, a * 28}});
  policy.begin_with(layout, bounds.old.initial);
  CHECK(policy.headroom() == a * 24);

  Duration now;
  for (const Row& row : {
           Row{15.262051, 346.621790, 1736736, 0, false, .042174, 0, 7, 4, 48, 24, 56, 52, 56},
           Row{13.385199, 20.665956, 2064416, 778240, true, .217632, 972800, 7, 4, 48, 48, 56, 48, 52},
           Row{24.809431, 45.725486, 2080784, 2252896, true, .261885, 2631474.5, 7, 4, 96, 48, 104, 100, 104},
           Row{18.563059, 25.227847, 2080784, 2285568, true, .302390, 3265786, 7, 4, 96, 96, 104, 96, 100},
           Row{22.024320, 85.985065, 2080784, 4530176, true, .277770, 5057381, 6, 14, 192, 96, 220, 206, 220},
           Row{20.093478, 44.013463, 6176784, 0, false, .286687, 4742877, 5, 16, 192, 190, 224, 190, 206},
       }) {
    CAPTURE(row.pause_ms);
    std::swap(layout.from, layout.to);
    const PauseOutcome pause{.cause = cause::allocation_failure,
                             .start = now + milliseconds(row.gap_ms),
                             .length = milliseconds(row.pause_ms),
                             .capacities = {layout.eden, layout.from.size(), layout.to.size(), a * 64},
                             .used = {.from = Bytes(row.survived)},
                             .promoted = Bytes(row.promoted),
                             .overflowed = row.overflowed};
    now = pause.start + pause.length;
    policy.after_young_pause(pause);
    layout = resized(layout, policy.wish(), pause.used, bounds.young);

    CHECK(policy.measures().young.cost() == near(row.cost, 2e-5));
    CHECK(policy.measures().promoted.padded() == near(row.expected_promotion, 1e-6));
    CHECK(policy.tenuring_threshold() == row.threshold);
    CHECK(units(policy.wish().survivor) == row.survivor);
    CHECK(units(policy.wish().eden) == row.eden);
    CHECK(units(layout.eden) == row.eden_after);
    CHECK(units(layout.size) == row.young);
    CHECK(layout.to == Extent{a * row.to_start, a * row.to_end});
  }
}

TEST_CASE("Parallel grows each generation by its share of the cost") {
  const Jvm jvm = parallel_jvm("");
  const GoalInputs inputs{.young = {.size = a * 174, .cost = .312577, .supplement_percent = 40},
                          .old = {.size = a * 24, .cost = .043303, .supplement_percent = 80},
                          .decayed_full_cost = .043303};
  CHECK(std::abs(EdenForGoals(jvm)(inputs).size.count() - 139'577'936) <= 100);
  CHECK(units(HeadroomForGoals(jvm)(inputs).size) == 27);
}

TEST_CASE("Parallel shrinks the generation with the longer pause, and only that") {
  const GoalInputs young_over{.young = {.size = a * 172, .padded_pause = milliseconds(14.97)}};
  CHECK(units(EdenForGoals(parallel_jvm("-XX:MaxGCPauseMillis=12"))(young_over).size) == 164);

  const Jvm jvm = parallel_jvm("-XX:MaxGCPauseMillis=15");
  const GoalInputs full_over{.young = {.size = a * 172, .padded_pause = milliseconds(4.38)},
                             .old = {.size = a * 31, .padded_pause = milliseconds(15.32)}};
  CHECK(units(EdenForGoals(jvm)(full_over).size) == 172);
  CHECK(units(HeadroomForGoals(jvm)(full_over).size) == 30);
}

TEST_CASE("Parallel gives memory back once its goals are met") {
  GoalInputs inputs{.young = {.size = a * 173}, .old = {.size = a * 190}};
  CHECK(units(EdenForGoals(parallel_jvm(""))(inputs).size) == 173);
  inputs.ready = true;
  CHECK(units(EdenForGoals(parallel_jvm(""))(inputs).size) == 169);
}

TEST_CASE("Parallel's old generation gets its live data, its headroom and the expected promotion") {
  const auto old_after = [](const std::string& flags, int headroom, Bytes used, Bytes promoted,
                            double full_ms) {
    SizePolicy policy(parallel_jvm("-Xms48m -Xmx384m " + flags),
                      Registry::built_in().plug_ins.get<ParallelCatalogs>(), {});
    policy.begin_with({.eden = a * headroom, .to = {{}, a}}, a * 64);
    const SpaceSizes capacities{a * headroom, a, a, a * 64};
    policy.after_young_pause(
        {cause::allocation_failure, milliseconds(10), milliseconds(4.38), capacities, {}, promoted});
    return units(
        policy
            .after_full_gc(
                {cause::ergonomics, milliseconds(300), milliseconds(full_ms), capacities, {.old = used}})
            .value());
  };
  CHECK(old_after("", 24, Bytes(33'202'648), Bytes(8'015'381), 13) == 106);
  CHECK(old_after("-XX:MaxGCPauseMillis=15", 31, Bytes(30'168'392), Bytes(5'792'976), 15.32) == 99);
}

TEST_CASE("Parallel's young generation shrinks only down to the survivors") {
  const YoungLayout before{a * 306, a * 208, {a * 259, a * 306}, {a * 208, a * 257}};
  CHECK(resized(before, {a * 169, a * 45}, {.from = kib(32)}, {a * 3, a * 32, a * 400}) ==
        YoungLayout{a * 260, a * 169, {a * 259, a * 260}, {a * 170, a * 215}});
}

TEST_CASE("Parallel leaves most garbage in place when half of the old generation is alive") {
  const DensePrefix rule(parallel_jvm(""));
  CHECK(rule.allowance(mib(250), mib(1000)) / mib(1000) == near(0.0747, 0.001));
  CHECK(rule.allowance(mib(500), mib(1000)) / mib(1000) == near(0.0985, 0.001));
  CHECK(rule.allowance(mib(900), mib(1000)) / mib(1000) == near(0.0399, 0.001));
  CHECK(DensePrefix(parallel_jvm("", 25)).allowance(mib(500), mib(1000)) == mib(50));
}

TEST_CASE("Parallel's test for a Full GC differs between the updates of one JDK") {
  PromotionOutlook outlook{false, mib(20), mib(50), mib(90), mib(100), mib(200)};
  const auto due = [&](int jdk, const std::string& version) {
    return !PromotionTest(parallel_jvm("", jdk, version))(outlook).empty();
  };
  CHECK(due(17, "17.0.12"));
  CHECK(due(21, "21.0.3"));
  CHECK_FALSE(due(21, "21.0.4"));
  CHECK_FALSE(due(21, "17.0.3"));
  CHECK_FALSE(due(25, ""));
  outlook.after_young_pause = true;
  CHECK(due(8, ""));
  CHECK(due(11, ""));
  CHECK(due(17, "17.0.11"));
  CHECK(due(21, "21.0.3"));
  CHECK_FALSE(due(17, "17.0.12"));
  CHECK_FALSE(due(17, ""));
}

TEST_CASE("the overhead limit takes five futile Full GCs in a row") {
  OverheadLimit limit(parallel_jvm(""));
  for (int i = 0; i < 4; ++i) limit.observe(0.99, 0.01, 0.01);
  CHECK(limit.near());
  CHECK_FALSE(limit.exceeded());
  limit.observe(0.99, 0.01, 0.03);
  CHECK_FALSE(limit.near());
  for (int i = 0; i < 5; ++i) limit.observe(0.99, 0.01, 0.01);
  CHECK(limit.exceeded());
}

}  // namespace heapcast::parallel::vectors_test
