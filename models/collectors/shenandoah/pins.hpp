#pragma once

#include <vector>

#include "sim/core/random.hpp"
#include "sim/heap/heap.hpp"

namespace heapcast::shenandoah {

/// The regions that JNI critical sections hold. The collector notices them only in certain pauses.
class Pins {
 public:
  /// `objects` are held at any moment, on average.
  Pins(double objects, Random random) : objects_(objects), random_(random) {}

  /// Releases the last pins, and pins the regions of objects picked among those that marking found alive.
  void synchronise(Heap& heap);

 private:
  double objects_;
  Random random_;
  std::vector<int> pinned_;
};

}  // namespace heapcast::shenandoah
