#include "sim/audience.hpp"

namespace heapcast {

Audience::Audience(std::vector<Observer*> observers) : observers_(std::move(observers)) {
  for (Observer* observer : observers_) {
    const Interests asked = observer->interests();
    wants_.reasons |= asked.reasons;
    wants_.survival |= asked.survival;
    wants_.workers |= asked.workers;
    wants_.sites |= asked.sites;
    wants_.heap |= asked.heap;
    wants_.census |= asked.census;
    if (asked.heap) heap_watchers_.push_back({observer, asked.heap_interval});
  }
}

void Audience::show(const HeapSnapshot& snapshot) {
  for (HeapWatcher& watcher : heap_watchers_) {
    const bool due = watcher.interval.positive() && snapshot.time >= watcher.last_shown + watcher.interval;
    if (snapshot.periodic && !due) continue;
    watcher.last_shown = snapshot.time;
    watcher.observer->on_heap(snapshot);
  }
}

}  // namespace heapcast
