#pragma once

#include <vector>

#include "sim/core/units.hpp"

namespace heapcast::jfr {

/// How much a program had allocated by each moment, from amounts that are each spread evenly over a time.
class AllocationCurve {
 public:
  struct Spell {
    Duration start;
    Duration end;
    Bytes bytes;
  };

  AllocationCurve() = default;
  explicit AllocationCurve(const std::vector<Spell>& spells);

  bool empty() const { return points_.empty(); }
  Bytes between(Duration start, Duration end) const;

 private:
  struct Point {
    Duration time;
    double rate = 0;  ///< in bytes per nanosecond, from here on
    double total = 0;
  };

  double total_at(Duration time) const;

  std::vector<Point> points_;
};

}  // namespace heapcast::jfr
