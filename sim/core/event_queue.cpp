#include "sim/core/event_queue.hpp"

#include <algorithm>

namespace heapcast {

EventQueue::Id EventQueue::schedule(Duration time, Action action) {
  const auto place = std::partition_point(events_.begin(), events_.end(),
                                          [&](const Event& event) { return event.time > time; });
  events_.insert(place, {time, ++last_id_, std::move(action)});
  return last_id_;
}

void EventQueue::cancel(Id id) {
  std::erase_if(events_, [&](const Event& event) { return event.id == id; });
}

EventQueue::Action EventQueue::pop() {
  Action action = std::move(events_.back().action);
  events_.pop_back();
  return action;
}

}  // namespace heapcast
