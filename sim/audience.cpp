#include "sim/audience.hpp"

namespace heapcast {

Audience::Audience(std::vector<Observer*> observers) : observers_(std::move(observers)) {
  for (const Observer* observer : observers_) {
    const Interests asked = observer->interests();
    wants_.reasons |= asked.reasons;
    wants_.survival |= asked.survival;
    wants_.workers |= asked.workers;
    wants_.sites |= asked.sites;
    wants_.heap |= asked.heap;
    const bool sooner = !wants_.heap_interval.positive() || asked.heap_interval < wants_.heap_interval;
    if (asked.heap && asked.heap_interval.positive() && sooner) wants_.heap_interval = asked.heap_interval;
  }
}

}  // namespace heapcast
