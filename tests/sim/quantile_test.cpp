#include "sim/core/quantile.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace heapcast {

TEST_CASE("a quantile is by nearest rank") {
  std::vector<double> values{40, 10, 30, 20};
  CHECK(select_quantile(values, 0) == 10);
  CHECK(select_quantile(values, 0.5) == 20);
  CHECK(select_quantile(values, 0.51) == 30);
  CHECK(select_quantile(values, 1) == 40);
  CHECK(select_quantile({}, 0.5) == 0);
}

TEST_CASE("a weighted quantile counts weight, and takes the lower value at an even split") {
  CHECK(weighted_quantile({{30, 8}, {10, 1}, {20, 1}}, 0.5) == 30);
  CHECK(weighted_quantile({{30, 8}, {10, 1}, {20, 1}}, 0.15) == 20);
  CHECK(weighted_quantile({{1, 0.3}, {2, 0.1}, {3, 0.2}}, 0.5) == 1);
  CHECK(weighted_quantile({}, 0.5) == 0);
}

}  // namespace heapcast
