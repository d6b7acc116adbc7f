#include "tools/support/statistics.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "support/near.hpp"

namespace heapcast::testing {

TEST_CASE("a range holds a further value four times in five") {
  for (const int count : {10, 20, 33}) {
    std::vector<double> all(count + 1);
    std::iota(all.rbegin(), all.rend(), 1);
    int held = 0;
    for (const double further : all) {
      std::vector<double> seen = all;
      std::erase(seen, further);
      const auto [low, high] = range_for_next(seen);
      held += low < further && further < high ? 1 : 0;
    }
    CHECK(held / (count + 1.0) == near(0.8, 0.03));
  }
}

TEST_CASE("the range of a few values spans them all") {
  CHECK(range_for_next({}) == std::array{0.0, 0.0});
  CHECK(range_for_next({5}) == std::array{5.0, 5.0});
  CHECK(range_for_next({5, 2, 9}) == std::array{2.0, 9.0});
}

}  // namespace heapcast::testing
