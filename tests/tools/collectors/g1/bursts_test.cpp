#include "tools/collectors/parts/fit/inversion/bursts.hpp"

#include <doctest/doctest.h>

#include "support/near.hpp"

namespace heapcast::fit::bursts_test {

using testing::near;

/// Of 100 MiB and one second each, with a queue that keeps all.
std::vector<Stretch> keeping(const std::vector<double>& kept_mib) {
  std::vector<Stretch> stretches;
  ByGroup held{};
  for (const double kept : kept_mib) {
    Stretch stretch{.seconds = 1, .allocated = 100, .held_before = held, .metaspace_loaded = Bytes(1001)};
    stretch.born[0] = 10;
    stretch.born[tenured] = kept;
    held[tenured] += kept;
    stretch.held = held;
    stretches.push_back(stretch);
  }
  return stretches;
}

TEST_CASE("a burst between quiet stretches lies midway, as dense as the densest") {
  std::vector<Stretch> stretches = keeping({40, 0, 10, 0});
  stretches[2].then_collect = "System.gc()";
  const std::vector<Stretch> parts = sharpen_bursts(stretches);
  REQUIRE(parts.size() == 6);
  CHECK(parts[2].allocated == near(37.5));
  CHECK(parts[2].born[tenured] == 0);
  CHECK(parts[2].held[tenured] == 40);
  CHECK(parts[3].seconds == near(0.25));
  CHECK(parts[3].born[tenured] == 10);
  CHECK(parts[3].born[0] == near(2.5));
  CHECK(parts[3].held[tenured] == 50);
  CHECK(parts[3].then_collect.empty());
  CHECK(parts[4].then_collect == "System.gc()");
  CHECK(parts[2].metaspace_loaded + parts[3].metaspace_loaded + parts[4].metaspace_loaded == Bytes(1001));
}

TEST_CASE("the tail of a burst lies next to it") {
  const std::vector<Stretch> parts = sharpen_bursts(keeping({40, 40, 20, 0}));
  REQUIRE(parts.size() == 6);
  CHECK(parts[2].allocated < 1);
  CHECK(parts[3].allocated == near(50));
}

TEST_CASE("a steady share and a trace are left as they are") {
  CHECK(sharpen_bursts(keeping({40, 10, 12, 9, 11})).size() == 5);
  CHECK(sharpen_bursts(keeping({40, 0, 1, 0})).size() == 4);
}

}  // namespace heapcast::fit::bursts_test
