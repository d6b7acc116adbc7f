#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <numeric>

#include "support/random_scenarios.hpp"
#include "support/story.hpp"

namespace heapcast::properties_test {

/// The simulation itself checks after every pause that regions add up, that no live byte was lost or made,
/// and that pauses follow each other; and the heap checks every change of state.
void check_pause(const PauseRecord& pause, const Jvm& jvm) {
  CHECK(pause.duration.positive());
  if (!pause.heap) return;
  CHECK(pause.heap->used.after <= pause.heap->committed);
  CHECK(pause.heap->committed <= jvm.size("MaxHeapSize"));
  if (!pause.regions) return;
  const RegionCounts& counts = *pause.regions;
  const int in_use = counts.survivor.after + counts.old.after + counts.archive.after + counts.humongous.after;
  CHECK(counts.eden.after == 0);
  CHECK(counts.survivor.after <= counts.survivor_cap);
  CHECK(jvm.size("G1HeapRegionSize") * in_use >= pause.heap->used.after);
  CHECK(jvm.size("G1HeapRegionSize") * in_use <= pause.heap->committed);
  if (!pause.ages) return;
  CHECK(std::accumulate(pause.ages->begin(), pause.ages->end(), pause.insight->promoted) ==
        pause.insight->survivors);
}

std::vector<std::int64_t> fingerprint(const testing::RunStory& story) {
  std::vector<std::int64_t> numbers{story.end.time.count(), story.end.allocated.count(),
                                    story.end.used.count()};
  for (const PauseRecord& pause : story.pauses) {
    numbers.insert(numbers.end(), {pause.start.count(), pause.duration.count(),
                                   pause.heap ? pause.heap->used.after.count() : 0});
  }
  return numbers;
}

TEST_CASE("random scenarios keep every invariant, and repeat exactly") {
  const char* wanted = std::getenv("HEAPCAST_RANDOM_SCENARIOS");
  const int count = wanted != nullptr ? std::atoi(wanted) : 200;
  std::map<PauseKind, int> seen;
  for (int seed = 0; seed < count; ++seed) {
    const Scenario scenario = testing::ScenarioMaker(seed).make();
    INFO("seed ", seed, ", JDK ", scenario.jvm.jdk, " ", join_flags(scenario.jvm.flags));
    testing::RunStory story;
    CHECK_NOTHROW(story = testing::story_of(scenario));
    const Jvm jvm(scenario.jvm);
    for (const PauseRecord& pause : story.pauses) {
      check_pause(pause, jvm);
      ++seen[pause.kind];
    }
    Bytes by_site;
    for (const SiteTotals& site : story.end.sites) {
      for (const SizeCount& part : site.allocated) by_site += part.bytes;
    }
    if (story.end.outcome == Outcome::completed) CHECK(by_site == story.end.allocated);
    CHECK(story.end.reachable <= story.end.used);
    if (seed % 4 == 0 && story.end.time.positive())
      CHECK(fingerprint(testing::story_of(scenario)) == fingerprint(story));
  }
  for (const PauseKind kind :
       {PauseKind::mixed, PauseKind::full, PauseKind::final_update_refs, PauseKind::degenerated}) {
    CHECK(seen[kind] > 0);
  }
}

}  // namespace heapcast::properties_test
