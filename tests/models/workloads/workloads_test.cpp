#include <doctest/doctest.h>

#include <cmath>

#include "models/jvm/object_layout.hpp"
#include "models/workloads/kmeans_tasks.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::workloads_test {

using testing::near;
using testing::RunStory;
using testing::steady_program;
using testing::story_of;

TEST_CASE("an iteration of K-means allocates what Java does, and more with wide references") {
  const auto bytes_with = [](const ObjectLayout& layout) {
    return kmeans::Tasks({}, layout).iteration().subtree.bytes.real();
  };
  CHECK(bytes_with({}) == near(50'818'224, 0.007));
  CHECK(bytes_with({.reference = Bytes(8)}) / bytes_with({}) == near(1.93, 0.02));
  CHECK(bytes_with({.header = Bytes(8)}) < bytes_with({}));
  CHECK(kmeans::Tasks({}, {}).iteration().subtree.largest == Bytes(800'016));
}

TEST_CASE("K-means allocates the same whatever interrupts it") {
  const KMeansSpec small{.points = 60'000, .iterations = 10, .loops = 1};
  KMeansSpec wide = small;
  wide.threads = 7;
  const Bytes allocated = story_of(small, "-Xmx1g -Xms1g").end.allocated;
  CHECK(story_of(small, "-Xmx24m -Xmn1m").end.allocated == allocated);
  CHECK(story_of(wide, "-Xmx64m -XX:+UseShenandoahGC").end.allocated == allocated);
}

TEST_CASE("K-means matches recorded runs of the benchmark") {
  // Medians of three runs on 2 CPUs.
  struct Recorded {
    int jdk;
    const char* flags;
    double collections, heap_after_mib, pause_ms;
  };
  for (const Recorded& real : {Recorded{25, "-Xms384m -Xmx384m", 47, 124.7, 231},
                               Recorded{25, "-Xms384m -Xmx384m -Xmn48m", 213, 126.4, 468},
                               Recorded{25, "-Xms384m -Xmx384m -XX:G1HeapRegionSize=8m", 48, 85.3, 162},
                               Recorded{25, "-Xms384m -Xmx384m -XX:MaxGCPauseMillis=5", 61, 113, 204},
                               Recorded{17, "-Xms384m -Xmx384m", 57, 116.4, 175}}) {
    CAPTURE(std::string(real.flags));
    // Seeds scatter under the short pause goal, so this takes a median too.
    std::vector<RunStory> stories;
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
      stories.push_back(story_of(
          {.seed = seed,
           .jvm = {.jdk = real.jdk, .flags = split_flags(std::string("-XX:+AlwaysPreTouch ") + real.flags)},
           .workload = KMeansSpec{}}));
    }
    std::ranges::sort(stories, {}, [](const RunStory& each) { return each.pauses.size(); });
    const RunStory& story = stories[stories.size() / 2];
    double collections = 0;
    double heap_after_mib = 0;
    double pause_ms = 0;
    for (const PauseRecord& pause : story.pauses) {
      pause_ms += to_ms(pause.duration);
      collections += pause.regions ? 1 : 0;
      heap_after_mib += pause.regions ? to_mib(pause.heap->used.after) : 0;
    }
    CHECK(story.end.allocated.real() == near(10'358'800'000, 0.02));
    CHECK(collections == near(real.collections, 0.06));
    CHECK(heap_after_mib / collections == near(real.heap_after_mib, 0.08));
    CHECK(std::abs(std::log(pause_ms / real.pause_ms)) < std::log(1.6));
  }
}

double live_mib(const StatisticalSpec& program) {
  return to_mib(story_of(program, "-Xms512m -Xmx512m").end.sites.front().reachable.bytes);
}

TEST_CASE("each lifetime holds the live set that its mean or capacity implies") {
  for (const Lifetime lifetime : {Lifetime::exponential, Lifetime::fixed, Lifetime::lognormal}) {
    for (const Span mean : {Span(seconds(2)), Span(mib(200))}) {
      CHECK(live_mib(steady_program(60, {{.name = "a", .lifetime = lifetime, .mean = mean, .share = 0.1}})) ==
            near(20, 0.03));
    }
  }
  for (const Lifetime lifetime : {Lifetime::cache, Lifetime::queue}) {
    StatisticalSpec program =
        steady_program(20, {{.name = "a", .lifetime = lifetime, .capacity = mib(50), .share = 0.1}});
    CHECK(live_mib(program) == near(50, 0.03));
    program.phases.push_back({.duration = seconds(1), .capacities = {{"a", mib(20)}}});
    CHECK(live_mib(program) == near(20, 0.05));
  }
}

TEST_CASE("load scales the allocation and not the live set, and live the other way round") {
  for (const Population& population :
       {Population{.name = "a", .lifetime = Lifetime::immortal, .share = 0.01},
        Population{.name = "a", .mean = seconds(2), .share = 0.1},
        Population{.name = "a", .lifetime = Lifetime::cache, .capacity = mib(20), .share = 0.1}}) {
    StatisticalSpec loaded = steady_program(20, {population});
    StatisticalSpec grown = loaded;
    loaded.load = 2;
    grown.live = 1.5;
    CHECK(to_mib(story_of(loaded, "-Xmx512m").end.allocated) == near(4000));
    CHECK(to_mib(story_of(grown, "-Xmx512m").end.allocated) == near(2000));
    CHECK(live_mib(loaded) == near(20, 0.03));
    CHECK(live_mib(grown) == near(30, 0.03));
  }
}

TEST_CASE("one seed gives the same noise and bursts under any flags") {
  StatisticalSpec program = steady_program(200);
  program.noise = 0.3;
  program.phases[0].bursts = Bursts{.every = seconds(2), .duration = seconds(0.5), .factor = 3};
  const Bytes allocated = story_of(program, "-Xmx1g").end.allocated;
  CHECK(story_of(program, "-Xmx200m -XX:MaxGCPauseMillis=1").end.allocated == allocated);
  CHECK(to_mib(allocated) == near(200 * 100 * 1.5, 0.08));
}

}  // namespace heapcast::workloads_test
