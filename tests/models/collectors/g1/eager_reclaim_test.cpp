#include <doctest/doctest.h>

#include "models/jvm/causes.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::g1::eager_reclaim_test {

using testing::near;
using testing::RunStory;

/// A ring of 100 arrays of 900 KiB, each of which outlives some 28 pauses.
StatisticalSpec ring() {
  return {.populations = {{.name = "ring",
                           .lifetime = Lifetime::queue,
                           .capacity = mib(90),
                           .share = 0.1,
                           .shape = Shape::primitive_array,
                           .size = kib(900)}},
          .phases = {{.duration = seconds(3), .allocation_rate = {mib(3500).real()}}}};
}

RunStory run_of(StatisticalSpec program) {
  return testing::story_of(std::move(program), "-Xms512m -Xmx512m -Xmn32m");
}

int humongous_at_end(const RunStory& story) {
  return story.pauses.back().regions.value().humongous.after;
}

TEST_CASE("young pauses free arrays of primitives however old they are") {
  // A real JVM had 312 collections, no cycle and 97 MiB after GC.
  const RunStory story = run_of(ring());
  double after_mib = 0;
  for (const PauseRecord& pause : story.pauses) after_mib += to_mib(pause.heap.value().used.after);
  const auto pauses = static_cast<double>(story.pauses.size());
  CHECK(story.cycles.empty());
  CHECK(pauses == near(312, 0.05));
  CHECK(after_mib / pauses == near(97, 0.05));
}

TEST_CASE("arrays that old objects refer to wait for a marking cycle") {
  StatisticalSpec program = ring();
  program.populations.front().old_referrers = true;
  const RunStory story = run_of(program);
  CHECK_FALSE(story.cycles.empty());
  for (const PauseRecord& pause : story.pauses) {
    if (pause.regions) CHECK(pause.regions->humongous.after == pause.regions->humongous.before);
  }
}

TEST_CASE("arrays that outlive a Full GC wait for a marking cycle") {
  // Real JDKs 17, 21 and 25 settle at 200 humongous regions, where they had 100.
  StatisticalSpec program = ring();
  program.phases.push_back(program.phases.front());
  program.phases.front().then_collect = cause::system_gc;
  CHECK(humongous_at_end(run_of(program)) == near(200, 0.05));

  // A cycle tracks the references to those that are still alive again.
  program.phases.insert(
      program.phases.begin() + 1,
      {.duration = milliseconds(1), .allocation_rate = {1}, .then_collect = std::string(cause::metadata)});
  CHECK(humongous_at_end(run_of(program)) < 130);
}

}  // namespace heapcast::g1::eager_reclaim_test
