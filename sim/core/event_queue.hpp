#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// Timers in the order of time; those due at one instant keep the order in which they were set.
class EventQueue {
 public:
  using Action = std::function<void()>;
  /// 0 is never the id of an event.
  using Id = std::uint64_t;

  Id schedule(Duration time, Action action);
  /// Does nothing if the event has fired or was cancelled.
  void cancel(Id id);
  /// Unlimited if nothing is scheduled.
  Duration next_time() const { return events_.empty() ? Duration::unlimited() : events_.back().time; }
  Action pop();

 private:
  struct Event {
    Duration time;
    Id id;
    Action action;
  };

  // Sorted with the earliest last. A run has a handful of timers, so this beats a heap and cancels exactly.
  std::vector<Event> events_;
  Id last_id_ = 0;
};

}  // namespace heapcast
