#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast::html {

/// Minimum mutator utilisation: for each length of window, the least share of any such window in which the
/// program ran. Exact, and it remembers only the stops within the longest window.
class MutatorUtilisation {
 public:
  struct Point {
    Duration window;
    double share = 0;
  };

  /// Windows from 100 us to 100 s, six to a decade.
  MutatorUtilisation();
  /// `windows` ascend.
  explicit MutatorUtilisation(const std::vector<Duration>& windows);

  /// In the order of time. What overlaps the stop before is cut off.
  void add_stop(Duration start, Duration duration);
  /// For the windows that fit into the run.
  std::vector<Point> curve(Duration elapsed) const;

 private:
  struct Stop {
    Duration start;
    Duration end;
    Duration stopped_before;
  };
  struct Window {
    Duration length;
    std::int64_t first_stop = 0;  ///< the oldest that reaches into it, counted from the start of the run
    Duration most_stopped;
  };

  std::vector<Window> windows_;
  std::deque<Stop> stops_;
  std::int64_t forgotten_ = 0;
  Duration stopped_;
};

}  // namespace heapcast::html
