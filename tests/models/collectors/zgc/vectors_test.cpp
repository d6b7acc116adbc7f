#include <doctest/doctest.h>

#include "models/collectors/zgc/director.hpp"
#include "models/collectors/zgc/selection.hpp"
#include "models/jvm/flag_words.hpp"
#include "support/near.hpp"

namespace heapcast::zgc::vectors_test {

// The figures are those of real runs.
using testing::near;

Jvm zgc_jvm(const std::string& flags, int jdk, int cpus = 16) {
  return Jvm({.jdk = jdk, .flags = split_flags("-XX:+UseZGC " + flags), .cpus = cpus});
}

/// Warm, with so much free beside the headroom.
Sample sample_with(const Jvm& jvm, double free_mib, Rate rate, CycleEstimate young) {
  const Settings settings(jvm);
  const Bytes used = settings.capacity - settings.headroom - mib(free_mib);
  return {.used = used, .young_used = used, .rate = rate, .young = young, .warmups = 3};
}

TEST_CASE("ZGC's medium pages, workers, headroom and ages follow the heap and the CPUs") {
  struct Vector {
    const char* heap;
    int cpus, medium, workers, parallel, headroom, ages;
  };
  for (const Vector& real : {Vector{"-Xmx256m", 2, 8, 1, 2, 10, 7}, Vector{"-Xmx512m", 16, 16, 4, 5, 24, 6},
                             Vector{"-Xmx768m", 16, 16, 4, 7, 24, 8}, Vector{"-Xmx1g", 2, 32, 1, 2, 34, 8}}) {
    const Jvm jvm = zgc_jvm(real.heap, 25, real.cpus);
    CHECK(Settings(jvm).medium_page == mib(real.medium));
    CHECK(Settings(jvm).headroom == mib(real.headroom));
    CHECK(jvm.integer("ConcGCThreads") == real.workers);
    CHECK(jvm.integer("ParallelGCThreads") == real.parallel);
    CHECK(jvm.integer("MaxTenuringThreshold") == real.ages);
  }
}

TEST_CASE("ZGC's allocation rate ramps up over its first second") {
  AllocationRate rate(10, seconds(1));
  for (const int size : {16, 18, 22, 20, 18, 22, 20, 20, 20, 22, 22, 20}) rate.sample(mib(size), {});
  CHECK(rate.latest() == near(206, 1e-6));
  CHECK(rate.statistics().mean == near(141.8, 0.001));
  CHECK(rate.statistics().deviation == near(52.1, 0.001));
  CHECK(rate.statistics().trend == near(240.7, 0.001));
}

TEST_CASE("ZGC expects a cycle to take its decaying mean and over three deviations") {
  CycleHistory history;
  for (const auto& [serial, shared] : {std::pair(0.053, 0.299), {0.013, 0.552}, {0.012, 0.607}})
    history.add({}, seconds(serial + shared), seconds(shared), seconds(shared), {});
  CHECK(history.estimate({}).serial == near(0.0543, 0.002));
  CHECK(history.estimate({}).shared == near(0.8552, 0.002));
}

TEST_CASE("ZGC's rate test chooses workers, and starts a cycle that would otherwise be late") {
  const auto check = [](const Jvm& jvm, const Sample& sample, double rate, const RateTest& real) {
    const HotSpotDirector director(jvm);
    const RateTest test = director.test(sample, rate, jvm.size("MaxHeapSize"));
    CHECK(test.time_left == near(real.time_left, 0.005));
    CHECK(test.workers == real.workers);
    CHECK(test.duration == near(real.duration, 0.005));
  };
  const Jvm single = zgc_jvm("-Xmx1g", 21);
  const Sample unsteady = sample_with(single, 394, {313.8, 53.9, 400.7}, {0.047, 1.903, 0, 4});
  CHECK(HotSpotDirector(single).spike_rate(unsteady.rate) == near(578.1, 0.001));
  check(single, unsteady, 578.1, {0.582, 4, 0.523});
  CHECK(HotSpotDirector(single)(unsteady).value().cause == trigger::rate);
  check(single, sample_with(single, 34, {201, 8.7, 209.7}, {0.007, 0.056, 0, 4, 0.887}), 238.3,
        {0.137, 1, 0.063});

  const Jvm generational = zgc_jvm("-Xmx1g -XX:+ZGenerational", 21);
  const Sample hard = sample_with(generational, 366, {235.4, 10.8, 224.3}, {0.041, 1.86, 0, 3});
  CHECK(HotSpotDirector(generational).spike_rate(hard.rate) == near(506.3, 0.001));
  check(generational, hard, 506.3, {0.691, 3, 0.661});
  check(generational, sample_with(generational, 510, {128.2, 32.1, 182.8}, {0.041, 3.734, 0, 4, 0.001}),
        128.2, {3.182, 3, 1.286});

  const Jvm fixed = zgc_jvm("-Xmx1g -XX:-UseDynamicNumberOfGCThreads", 17, 8);
  const Sample calm = sample_with(fixed, 362, {33, 17.9}, {0.014});
  CHECK(HotSpotDirector(fixed).spike_rate(calm.rate) == near(124.9, 0.001));
  check(fixed, calm, 124.9, {2.898, 1, 0.014});
}

TEST_CASE("generational ZGC rests 49 times its work, and turns to the old generation when that pays") {
  const HotSpotDirector director(zgc_jvm("-Xmx1g", 25));
  Sample sample{.used = mib(500), .young_used = mib(200), .young = {1.214}, .old = {3.58}, .warmups = 3};
  sample.old.since = 234.8;
  CHECK_FALSE(director.proactive_is_due(sample));
  sample.old.since = 235;
  CHECK(director.proactive_is_due(sample));

  sample.young = {1.059, 0, 242.2};
  sample.old_garbage = mib(214);
  sample.minors_since_major = 4;
  CHECK(director.major_pays(sample));
  sample.young = {2.353, 0, 416.8};
  sample.old = {3.3, 0, 173.3};
  sample.old_garbage = mib(105);
  sample.minors_since_major = 2;
  CHECK_FALSE(director.major_pays(sample));
}

TEST_CASE("ZGC relocates the emptiest pages, as far as that frees enough") {
  CHECK(pages_to_relocate(std::vector{0.01, 0.33, 0.44, 0.46, 0.47, 0.53}, 0.25) == 5);
  CHECK(pages_to_relocate(std::vector{0.01}, 0.25) == 0);
}

TEST_CASE("ZGC's tenuring threshold") {
  CHECK(tenuring_threshold({{mib(44), mib(15), mib(11)}, mib(32), mib(93)}, mib(768), 8) == 3);
  CHECK(tenuring_threshold({{mib(35.5), mib(24.5)}, mib(122), mib(83)}, gib(1), 8) == 1);
  CHECK(tenuring_threshold({{mib(5), mib(3), mib(2)}, mib(8), mib(45)}, mib(256), 7) == 3);
}

}  // namespace heapcast::zgc::vectors_test
