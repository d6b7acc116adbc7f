#include "support/near.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace heapcast::testing {

TEST_CASE("a tolerance is a share of the expected value, at any size") {
  for (const double expected : {1e-9, 0.01, -3.0, 1e12}) {
    CAPTURE(expected);
    for (const double factor : {0.751, 1.249}) CHECK(expected * factor == near(expected, 0.25));
    for (const double factor : {0.0, 0.749, 1.251}) CHECK_FALSE(expected * factor == near(expected, 0.25));
  }
  CHECK_FALSE(1e-300 == near(0));
  CHECK_FALSE(std::numeric_limits<double>::quiet_NaN() == near(1));
}

}  // namespace heapcast::testing
