#pragma once

#include <deque>

#include "sim/core/units.hpp"

namespace heapcast::g1 {

/// Keeps pauses far enough apart that no window of `interval` holds more than `goal` of them.
class MmuTracker {
 public:
  MmuTracker(Duration goal, Duration interval) : goal_(goal), interval_(interval) {}

  void observe(Duration start, Duration end);
  /// How long a pause of this length must wait.
  Duration delay_for(Duration now, Duration pause) const;

 private:
  struct Pause {
    Duration start;
    Duration end;
  };

  Duration goal_;
  Duration interval_;
  std::deque<Pause> pauses_;  ///< newest first
};

}  // namespace heapcast::g1
