#include <doctest/doctest.h>

#include <sstream>

#include "models/collectors/shenandoah/adaptive_trigger.hpp"
#include "models/collectors/shenandoah/collection_set.hpp"
#include "models/collectors/shenandoah/free_set.hpp"
#include "models/collectors/shenandoah/pacer.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"

namespace heapcast::shenandoah::heuristics_test {

using testing::check_holds;
using testing::near;
using Kind = CollectionResult::Kind;

Jvm jvm_with(const std::string& flags, int jdk = 21) {
  JvmLaunch launch{.jdk = jdk, .memory = gib(512)};
  std::istringstream words(
      "-XX:+UseShenandoahGC -XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions " + flags);
  for (std::string word; words >> word;) launch.flags.push_back(word);
  return Jvm(launch);
}

/// An adaptive trigger on a 1 GiB heap that has seen three cycles and four samples of the rate.
struct Seasoned {
  explicit Seasoned(int jdk = 21, int degenerations = 0)
      : trigger(jvm_with("-Xmx1g -XX:ShenandoahLearningSteps=0 -XX:ShenandoahMinFreeThreshold=0", jdk),
                true) {
    for (const double time : {0.100, 0.120, 0.080})
      trigger.observe_end({.duration = seconds(time), .available = mib(600)});
    for (int i = 0; i < degenerations; ++i) trigger.observe_end({.kind = Kind::degenerated});
    for (const double rate : {400, 500, 600, 500}) sample(rate, gib(1));
  }

  Verdict sample(double mib_per_second, Bytes available) {
    const Duration time = milliseconds(101);
    trigger.observe_start(now, false);
    now += time;
    allocated = mib(mib_per_second * to_seconds(time));
    return poll(available);
  }
  Verdict poll(Bytes available) { return trigger.poll({now, available, allocated}); }

  AdaptiveTrigger trigger;
  Duration now;
  Bytes allocated;
};

TEST_CASE("Shenandoah's reserve and thresholds follow the heap size") {
  struct Row {
    const char* heap;
    Bytes region;
    std::int64_t reserve, reserve_regions, most_evacuated, min_free, learning_free;
  };
  for (const Row& row : {Row{"64m", kib(256), 3355440, 13, 2796202, 6710880, 46976160},
                         Row{"1g", kib(512), 53687090, 103, 44739242, 107374180, 751619260},
                         Row{"3000m", mib(1), 157286400, 150, 131072000, 314572800, 2202009600},
                         Row{"6g", mib(2), 322122545, 154, 268435456, 644245090, 4509715630},
                         Row{"128g", mib(32), 6871947670, 205, 5726623061, 13743895340, 96207267380}}) {
    CAPTURE(row.heap);
    const Jvm jvm = jvm_with(std::string("-Xmx") + row.heap);
    const Settings settings(jvm);
    CHECK(settings.region_size.count() == row.region.count());
    CHECK(settings.reserve.count() == row.reserve);
    CHECK(settings.most_evacuated.count() == row.most_evacuated);

    Heap heap(row.region, static_cast<int>(floor_div(settings.capacity, row.region)), false);
    FreeSet free(heap, settings);
    free.rebuild();
    CHECK(floor_div(free.reserved(), row.region) == row.reserve_regions);
    CHECK(free.available() + free.reserved() == settings.capacity);

    AdaptiveTrigger trigger(jvm, true);
    const auto reason = [&](std::int64_t available) {
      return trigger.poll({.available = Bytes(available)}).start;
    };
    CHECK(reason(row.learning_free).empty());
    check_holds(reason(row.learning_free - 1), "Learning 1 of 5");
    check_holds(reason(row.min_free), "Learning 1 of 5");
    check_holds(reason(row.min_free - 1), "below minimum threshold");
  }
}

TEST_CASE("the adaptive trigger starts a cycle when the headroom would not last") {
  Seasoned plain;
  CHECK(to_seconds(plain.trigger.expected_cycle_time()) == near(0.095 + 1.8 * 0.01658312, 1e-6));
  CHECK(plain.trigger.expected_rate().per_second / mib(1).real() == near(575.137, 1e-5));
  CHECK(plain.poll(mib(123.01)).start.empty());
  CHECK(to_mib(plain.poll(mib(130)).room) == near(130 - 123.006, 1e-3));
  const Verdict verdict = plain.poll(mib(123));
  CHECK(
      verdict.start ==
      "Average GC time (124.85 ms) is above the time for average allocation rate (575 MB/s) to deplete free "
      "headroom (73523K) (margin of error = 1.80)");
  CHECK(verdict.detail == "Free headroom: 123M (free) - 52428K (spike) - 0B (penalties) = 73523K");
}

TEST_CASE("a degenerated collection costs a tenth of the heap and widens the margin") {
  Seasoned punished(21, 1);
  CHECK(punished.trigger.margin() == near(1.9));
  const double needed = (0.095 + 1.9 * 0.016583) * (512.5 + 1.9 * 34.7985) + 51.2 + 102.4;
  CHECK(punished.poll(mib(needed + 0.01)).start.empty());
  check_holds(punished.poll(mib(needed - 0.01)).detail, "102M (penalties)");
}

TEST_CASE("a spike starts a cycle earlier than the average rate would") {
  const auto reason_at = [](double headroom) { return Seasoned().sample(1500, mib(headroom + 51.2)).start; };
  check_holds(reason_at(150.8), "average allocation rate (1208 MB/s)");
  check_holds(reason_at(150.9), "instantaneous allocation rate (1500 MB/s)");
  check_holds(reason_at(187.2), "instantaneous");
  CHECK(reason_at(187.3).empty());
}

TEST_CASE("a cycle that ends with little free widens the margin, by more in JDK 25") {
  for (const auto& [jdk, margin] : {std::pair(17, 1.81397), std::pair(25, 1.91)}) {
    AdaptiveTrigger trigger(jvm_with("-Xmx1g -XX:ShenandoahLearningSteps=0", jdk), true);
    for (const double free : {600, 620})
      trigger.observe_end({.duration = seconds(1), .available = mib(free)});
    check_holds(trigger.poll({seconds(1), mib(500), gib(1)}).start, "average allocation rate");
    trigger.observe_end({.duration = seconds(1), .available = mib(500)});
    CHECK(trigger.margin() == near(margin, 1e-5));
  }
}

TEST_CASE("rate samples that are filled in afterwards equal those taken on time") {
  const Jvm jvm = jvm_with("-Xmx1g");
  AllocationRate polled(jvm);
  AllocationRate filled(jvm);
  const auto at = [](int ms) {
    return HeapPoll{.now = milliseconds(ms), .allocated = kib(ms < 1000 ? ms : 3 * ms - 2000)};
  };
  for (int ms = 0; ms <= 1350; ++ms) polled.sample(at(ms));
  for (const int ms : {0, 1000, 1350}) filled.sample(at(ms));
  CHECK(filled.expected(1.8) == near(polled.expected(1.8)));
  CHECK(filled.expected(0) == near(2750 * 1024));
}

TEST_CASE("each heuristic chooses its collection set") {
  const Bytes region = kib(256);
  Census census{.garbage = region, .immediate_garbage = region, .empty = region * 34};
  for (const std::int64_t garbage : {50000, 200000, 60000, 70000}) {
    census.candidates.push_back(
        {static_cast<int>(census.candidates.size()), region - Bytes(garbage), Bytes(garbage)});
    census.garbage += Bytes(garbage);
  }
  const auto chosen = [&](const std::string& flags) {
    return choose_collection_set(census, Settings(jvm_with("-Xmx64m " + flags)));
  };

  const CollectionSet adaptive = chosen("");
  CHECK(census.actual_free().count() == 9175040);
  CHECK(adaptive.least_garbage.count() == 332042);
  CHECK(adaptive.regions == std::vector{1, 2, 3});
  CHECK(adaptive.garbage.count() == 330000);
  CHECK(adaptive.live.count() == 456432);
  CHECK(chosen("-XX:ShenandoahGCHeuristics=static").regions == std::vector{1, 3});
  CHECK(chosen("-XX:ShenandoahGCHeuristics=compact").regions == std::vector{0, 1, 2, 3});
  CHECK(chosen("-XX:ShenandoahGCHeuristics=aggressive").regions == std::vector{0, 1, 2, 3});
  CHECK(chosen("-XX:ShenandoahGCMode=passive").regions == std::vector{1, 3});
  CHECK(!chosen("-XX:ShenandoahImmediateThreshold=40").skipped);
  CHECK(chosen("-XX:ShenandoahImmediateThreshold=39").regions.empty());
}

TEST_CASE("the pacer sets a tax and a budget for each phase") {
  Pacer pacer(jvm_with("-Xmx1g"));
  const auto check = [&](const Pacer::Terms& terms, double tax, double budget) {
    CHECK(terms.tax == near(tax, 1e-5));
    CHECK(to_mib(pacer.allowance()) * terms.tax == near(budget, 1e-4));
  };
  check(pacer.begin_marking(pacer.expect_live(), mib(300)), 1.1 * 102.4 / 270, 12.516);
  check(pacer.begin_evacuation(mib(200), mib(250)), 1.95556, 48.889);
  check(pacer.begin_updating(mib(800), mib(200)), 4.88889, 97.778);

  CHECK(to_mib(pacer.charge(mib(29))) == near(9));
  CHECK(to_mib(pacer.debt()) == near(44));
  pacer.credit(mib(45));
  CHECK(!pacer.debt().positive());

  pacer.note_marked(mib(10));
  CHECK(pacer.expect_live() == mib(10));
  pacer.note_marked(mib(30));
  CHECK(pacer.expect_live() == mib(20));
}

TEST_CASE("the free set fills from the bottom, or in JDK 25 from the top, and keeps its reserve") {
  for (const auto& [jdk, first] : {std::pair(21, 0), std::pair(25, 242)}) {
    const Settings settings(jvm_with("-Xmx64m", jdk));
    Heap heap(kib(256), 256, false);
    FreeSet free(heap, settings);
    free.rebuild();
    CHECK(free.region_for_buffers() == first);
    CHECK(free.region_for_copies() == 255);
    CHECK(free.take_run(kib(256) * 243) == no_region);
    CHECK(free.take_run(kib(256) * 241 + Bytes(8)) == (first == 0 ? 1 : 0));
    CHECK(free.available() == kib(256));
  }
}

TEST_CASE("a region that is too full for an object is retired, except in JDK 25") {
  for (const int jdk : {21, 25}) {
    const Settings settings(jvm_with("-Xmx64m", jdk));
    Heap heap(kib(256), 256, false);
    FreeSet free(heap, settings);
    free.rebuild();
    const Bytes before = free.available();
    for (int object = 0; object < 2; ++object) {
      const int region = free.region_for_object(kib(200));
      heap.fill(region, Lab::shared, kib(200));
      free.taken(region, kib(200));
    }
    CHECK(before - free.available() == kib(jdk == 25 ? 400 : 456));
  }
}

}  // namespace heapcast::shenandoah::heuristics_test
