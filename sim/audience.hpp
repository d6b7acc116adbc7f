#pragma once

#include <vector>

#include "sim/observer.hpp"

namespace heapcast {

/// The observers of a run.
class Audience {
 public:
  explicit Audience(std::vector<Observer*> observers);

  /// What at least one of them asks for.
  const Interests& wants() const { return wants_; }

  /// As in `tell(&Observer::on_cycle, cycle)`.
  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : observers_) (observer->*event)(arguments...);
  }

  /// A periodic snapshot goes only to those whose own interval has passed, so that what one observer
  /// sees does not depend on the others.
  void show(const HeapSnapshot& snapshot);

 private:
  struct HeapWatcher {
    Observer* observer;
    Duration interval;
    Duration last_shown;
  };

  std::vector<Observer*> observers_;
  std::vector<HeapWatcher> heap_watchers_;
  Interests wants_;
};

}  // namespace heapcast
