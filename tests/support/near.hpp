#pragma once

#include <fmt/core.h>

#include <cmath>
#include <ostream>

namespace heapcast::testing {

struct Near {
  double expected;
  double tolerance;

  friend bool operator==(double actual, const Near& near) {
    return std::abs(actual - near.expected) <= near.tolerance * std::abs(near.expected);
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << fmt::format("{} within {:g}%", near.expected, 100 * near.tolerance);
  }
};

/// `CHECK(x == near(0.5, 0.01))` passes from 0.495 to 0.505. The tolerance is a share of `expected` and of
/// nothing else, so only 0 is near 0. doctest's own helper adds 1 to the scale, which hides small values.
inline Near near(double expected, double tolerance = 1e-5) {
  return {expected, tolerance};
}

}  // namespace heapcast::testing
