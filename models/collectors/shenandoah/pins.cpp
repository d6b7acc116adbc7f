#include "models/collectors/shenandoah/pins.hpp"

#include <algorithm>

namespace heapcast::shenandoah {

void Pins::synchronise(Heap& heap) {
  using enum RegionState;
  if (objects_ <= 0) return;
  for (const int index : pinned_) heap.transition(index, heap[index].humongous() ? humongous_start : regular);
  pinned_.clear();

  std::vector<int> holders;
  for (int index = 0; index < heap.size(); ++index) {
    const Region& region = heap[index];
    if (region.live.positive() && (region.state == regular || region.state == humongous_start))
      holders.push_back(index);
  }
  if (holders.empty()) return;
  // Beyond a few pins per region, more change nothing.
  const double most = 8.0 * static_cast<double>(holders.size());
  for (int left = static_cast<int>(std::min(objects_, most) + random_.uniform()); left > 0; --left) {
    const int index = holders[random_.below(static_cast<int>(holders.size()))];
    if (heap[index].state != regular && heap[index].state != humongous_start) continue;
    heap.transition(index, heap[index].humongous() ? pinned_humongous_start : pinned);
    pinned_.push_back(index);
  }
}

}  // namespace heapcast::shenandoah
