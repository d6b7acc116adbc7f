#include <doctest/doctest.h>

#include <vector>

#include "models/collectors/g1/collection_set.hpp"
#include "models/collectors/g1/heap_sizing.hpp"
#include "models/collectors/g1/marking_trigger.hpp"
#include "models/collectors/g1/mmu_tracker.hpp"
#include "models/collectors/g1/old_growth_tracker.hpp"
#include "models/collectors/g1/survivor_rate_group.hpp"
#include "models/collectors/g1/tenuring.hpp"
#include "models/collectors/g1/young_sizing.hpp"
#include "models/jvm/flag_words.hpp"
#include "support/near.hpp"

// Figures that HotSpot's formulas give, or that real JVMs logged.
namespace heapcast::g1::vectors_test {

using testing::near;

constexpr double six_digits = 1e-6;

Jvm jvm_with(int jdk, const std::string& flags) {
  return Jvm({.jdk = jdk, .flags = split_flags("-XX:+UseG1GC -XX:+UnlockExperimentalVMOptions " + flags)});
}

DecayingSequence sequence_of(const std::vector<double>& samples, double weight = 0.3) {
  DecayingSequence sequence(weight);
  for (const double sample : samples) sequence.add(sample);
  return sequence;
}

TEST_CASE("decaying sequences and their predictions") {
  struct Vector {
    std::vector<double> samples;
    double weight, count, mean, variance, predicted;
  };
  for (const Vector& vector :
       std::vector<Vector>{{{}, 0.3, 0, 0, 0, 0},
                           {{5}, 0.3, 1, 5, 0, 10},
                           {{1, 1}, 0.3, 2, 1, 0, 1.75},
                           {{1, 1, 1, 1}, 0.3, 4, 1, 0, 1.25},
                           {{1, 1, 1, 1, 1}, 0.3, 5, 1, 0, 1},
                           {{10, 20}, 0.3, 2, 13, 21, 22.75},
                           {{10, 20, 30, 40, 50}, 0.3, 5, 32.269, 242.181639, 40.050093},
                           {{0.5, 0.2, 0.5, 0.2, 2}, 0.3, 5, 0.85613, 0.576332, 1.235713},
                           {{100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 0.3, 10, 1.977327, 193.822853, 8.938341},
                           {{1, 2, 3, 4, 5}, 0.05, 5, 1.475619, 1.224656, 2.028940}}) {
    const DecayingSequence sequence = sequence_of(vector.samples, vector.weight);
    CHECK(sequence.count() == vector.count);
    CHECK(sequence.mean() == near(vector.mean, six_digits));
    CHECK(sequence.variance() == near(vector.variance, six_digits));
    CHECK(Margin{}.predict(sequence) == near(vector.predicted, six_digits));
  }
  CHECK(Margin{0}.predict(sequence_of(std::vector<double>(41, 5))) == near(5, six_digits));
  CHECK(Margin{}.predict_share(sequence_of({100, 2, 2, 2})) == 1);
  CHECK(Margin{}.predict(sequence_of({100, 2, 2, 2})) > 1);
  CHECK(Margin{}.predict(sequence_of({100, 2, 2, 2, -200, -200, -200, -200})) == 0);
}

void check_sums(const SurvivorRateGroup& group, const std::vector<double>& sums, double up_to_five) {
  for (int age = 0; age < std::ssize(sums); ++age)
    CHECK(group.accumulated(age) == near(sums[age], six_digits));
  CHECK(group.accumulated(5) == near(up_to_five, six_digits));
}

TEST_CASE("the survivor-rate group of JDK 25") {
  SurvivorRateGroup group({}, true);
  group.close(3);
  check_sums(group, {0.4, 0.8, 1.2}, 2.4);
  group.observe(std::vector{0.5, 0.2, 0.1}, true);
  check_sums(group, {0.7525, 1.3475, 1.89}, 3.5175);
  SurvivorRateGroup untypical = group;
  untypical.observe(std::vector{0.3, 0.05}, false);
  check_sums(untypical, {0.5865, 0.966, 1.5085}, 3.136);
  group.observe(std::vector{0.3, 0.05}, true);
  check_sums(group, {0.5865, 0.966, 1.314}, 2.358);
  group.close(4);
  check_sums(group, {0.5865, 0.966, 1.314, 1.364}, 1.464);
  group.observe(std::vector{0.3, 0.1, 0.05, 0.02}, true);
  check_sums(group, {0.454625, 0.734859, 0.993121, 1.064871}, 1.208371);
}

TEST_CASE("the survivor-rate group of JDK 17 and 21") {
  SurvivorRateGroup group({}, false);
  group.observe(std::vector{0.5, 0.2, 0.1}, true);
  check_sums(group, {0.7525, 1.1525, 1.3525}, 1.9525);
  SurvivorRateGroup untypical = group;
  untypical.observe(std::vector{0.3, 0.05}, false);
  check_sums(untypical, {0.5865, 0.85775, 1.05775}, 1.65775);
  group.observe(std::vector{0.3, 0.05}, true);
  check_sums(group, {0.5865, 0.85775, 1.0065}, 1.45275);
  group.observe(std::vector{0.3, 0.1, 0.05, 0.02}, true);
  check_sums(group, {0.454625, 0.662375, 0.774125, 0.814125}, 0.894125);
}

TEST_CASE("predictions at start-up") {
  struct Vector {
    int jdk;
    double one_region_ms, three_regions_ms;
    int unbounded_target, target;
  };
  for (const Vector& vector :
       {Vector{17, 50.73, 26.37, 6, 12}, Vector{21, 50.73, 26.37, 6, 12}, Vector{25, 12.98, 38.95, 14, 14}}) {
    const Jvm jvm = jvm_with(vector.jdk, "-Xms256m -Xmx256m");
    const PauseModel model(jvm);
    SurvivorRateGroup rates(margin_of(jvm), traits_of(vector.jdk).seeds_new_ages);
    const EdenForecast forecast{rates, model, mib(1), traits_of(vector.jdk).predicts_one_region_more};
    const YoungSizingInputs inputs{
        .committed = 256, .free = 256, .base_ms = model.base_ms({}), .forecast = forecast};
    CHECK(inputs.base_ms == near(10, six_digits));
    CHECK(HotSpotYoungSizing(jvm).decide(inputs).regions == vector.target);
    CHECK(HotSpotYoungSizing(jvm_with(vector.jdk, "-Xms256m -Xmx256m -XX:G1NewSizePercent=0"))
              .decide(inputs)
              .regions == vector.unbounded_target);
    CHECK(forecast.time_ms(1) == near(vector.one_region_ms, 5e-4));
    rates.close(3);
    CHECK(forecast.time_ms(3) == near(vector.three_regions_ms, 5e-4));
  }
}

TEST_CASE("survivor space and the tenuring threshold") {
  HotSpotTenuring rule(jvm_with(21, "-Xmx256m"));
  const auto plan_for = [&](const AgeTable& ages) { return rule.decide({51, ages}); };
  CHECK(plan_for({}).regions == 7);
  CHECK(plan_for({}).tenuring.desired_survivor_size == Bytes(3'670'016));
  CHECK(plan_for({Bytes(), mib(2), mib(1), mib(1)}).tenuring.threshold == 3);
  CHECK(plan_for({Bytes(), Bytes(3'670'016)}).tenuring.threshold == 15);
  CHECK(plan_for({Bytes(), Bytes(3'670'024)}).tenuring.threshold == 1);
}

TEST_CASE("the marking threshold") {
  struct Vector {
    double committed_mib;
    std::vector<double> seconds, mib_per_second;
    double young_mib;
    std::int64_t threshold;
  };
  const std::vector<double> steady(10, 10);
  for (const Vector& vector : std::vector<Vector>{{1024, {1, 1}, steady, 200, 483'183'820},
                                                  {1024, {1, 1, 1}, steady, 200, 687'236'710},
                                                  {1024, {1, 1, 1, 1, 1}, steady, 200, 692'479'590},
                                                  {512, {2, 1, 1.5}, {10, 20, 30, 20, 10}, 100, 361'978'088},
                                                  {1024, {4, 4, 4}, {50, 50, 50, 50, 50}, 614, 0},
                                                  {64, {}, {}, 0, 30'198'988}}) {
    HotSpotMarkingTrigger trigger(jvm_with(21, "-Xmx1g"));
    for (const double time : vector.seconds) trigger.observe_marking(seconds(time));
    for (const double rate : vector.mib_per_second)
      trigger.observe_growth({mib(rate), seconds(1), mib(vector.young_mib)});
    CHECK(trigger.threshold(mib(vector.committed_mib)).count() == vector.threshold);
  }
}

TEST_CASE("humongous objects that come and go are no growth of the old generation") {
  const Jvm jvm =
      jvm_with(17, "-Xmx1g -XX:G1ReservePercent=0 -XX:G1HeapWastePercent=0 -XX:G1ConfidencePercent=95");
  OldGrowthTracker tracker;
  const auto threshold_after = [&](int promoted, int humongous) {
    HotSpotMarkingTrigger trigger(jvm);
    const Bytes growth = tracker.close_period(Bytes(promoted), Bytes(humongous));
    for (int i = 0; i < 100; ++i) {
      trigger.observe_growth({growth, seconds(10), Bytes(10)});
      trigger.observe_marking(seconds(2));
    }
    return trigger.threshold(Bytes(100)).count();
  };
  CHECK(threshold_after(0, 50) == 80);
  CHECK(threshold_after(100, 150) == 50);
  CHECK(threshold_after(100, 50) == 70);
}

TEST_CASE("a pause of the goal's length waits out the rest of the interval") {
  MmuTracker tracker(milliseconds(50), milliseconds(200));
  tracker.observe(milliseconds(100), milliseconds(130));
  CHECK(tracker.delay_for(milliseconds(140), milliseconds(50)) == milliseconds(140));
  CHECK(tracker.delay_for(milliseconds(140), milliseconds(20)) == Duration());
}

TEST_CASE("JDK 17 can prune a short list of candidates to nothing, and later JDKs keep one") {
  for (const auto& [jdk, kept] : {std::pair{17, 0U}, std::pair{21, 1U}}) {
    std::vector<Candidate> candidates(4, {.live = kib(512), .reclaimable = kib(512), .predicted_ms = 1});
    HotSpotCollectionSet(jvm_with(jdk, "-Xmx256m")).arrange(candidates, mib(256));
    CHECK(candidates.size() == kept);
  }
}

TEST_CASE("the heap grows on the fourth slow pause, and keeps its free ratios after marking") {
  HotSpotHeapSizing sizing(jvm_with(21, "-Xms100m -Xmx1100m"));
  const HeapSizingInputs inputs{.committed = mib(100)};
  for (int pause = 1; pause <= 4; ++pause) {
    sizing.observe_pause(seconds(pause - 0.5), seconds(pause));
    CHECK(sizing.after_young_pause(inputs) == (pause < 4 ? mib(100) : mib(300)));
  }
  CHECK(sizing.after_remark_or_full_gc({.committed = mib(100), .occupied = mib(90)}).real() ==
        near(mib(150).real(), six_digits));
  CHECK(sizing.after_remark_or_full_gc({.committed = mib(900), .occupied = mib(90)}).real() ==
        near(mib(300).real(), six_digits));
}

}  // namespace heapcast::g1::vectors_test
