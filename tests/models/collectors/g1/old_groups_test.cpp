#include <doctest/doctest.h>

#include "models/collectors/g1/collection_set.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::g1::old_groups_test {

/// The old regions of each mixed pause, if none has time for more than it must take.
std::vector<int> least_pauses(int jdk, int regions) {
  HotSpotCollectionSet chooser(Jvm({.jdk = jdk, .flags = split_flags("-Xmx256m -XX:G1HeapWastePercent=0")}));
  std::vector<Candidate> candidates(regions, {.live = kib(300), .reclaimable = kib(724), .predicted_ms = 1});
  chooser.arrange(candidates, mib(256));
  std::vector<int> pauses;
  for (std::span<const Candidate> rest = candidates; !rest.empty(); rest = rest.subspan(pauses.back())) {
    pauses.push_back(chooser.choose({.candidates = rest, .committed = 256}).initial);
    CHECK(std::ssize(in_whole_groups(rest, chooser.least_per_pause())) == pauses.back());
  }
  return pauses;
}

TEST_CASE("JDK 25's first group of old regions is the least for a pause, and the others have five") {
  // A real JDK 25 cut 7 regions into groups of 1, 5 and 1, and 89 into one of 12 and 16 more.
  CHECK(least_pauses(25, 7) == std::vector{1, 5, 1});
  CHECK(least_pauses(25, 89) == std::vector{12, 15, 15, 15, 15, 15, 2});
  CHECK(least_pauses(21, 89) == std::vector{12, 12, 12, 12, 12, 12, 12, 5});
}

}  // namespace heapcast::g1::old_groups_test
