#pragma once

#include "models/collectors/shenandoah/runtime.hpp"

namespace heapcast::shenandoah {

/// Gives regions back to the operating system once they have been empty for long, and never during a cycle.
class Uncommitter {
 public:
  Uncommitter(Runtime& runtime, const Jvm& jvm);

  void suspend();
  /// After a collection. One that the user asked for releases all empty regions, however young.
  void resume(bool release_all);

 private:
  void release_empty_since(Duration latest);
  void schedule();
  bool at_floor() const { return runtime_.heap.committed() - runtime_.heap.region_size() < floor_; }

  Runtime& runtime_;
  bool enabled_;
  Duration delay_;
  Duration period_;
  Bytes floor_;
  EventQueue::Id timer_ = 0;
};

}  // namespace heapcast::shenandoah
