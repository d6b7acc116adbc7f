#include "models/collectors/parts/generations/costs.hpp"

#include "models/jvm/work.hpp"

namespace heapcast::generations {

FullGcCost cost_of(const FullGcWork& work, const Costs& shared, const OwnCosts& own) {
  // These collectors have no marks to clear in the part of the heap that is not in use. Fitted to the
  // recorded runs in 1 and 8 GiB.
  constexpr double clearing_factor = 0.04;
  return {.fixed = (shared.full_gc_fixed + shared.full_gc_per_class_mib * to_mib(work.metaspace)) *
                   own.full_gc_fixed_factor,
          .live = copying_work(shared, work.live) * (shared.full_gc_factor * own.full_gc_live_factor),
          .moved = copying_work(shared, work.moved) * (shared.full_gc_factor * own.full_gc_moving_factor),
          .walking = own.full_gc_walk_per_gib * (work.used / gib(1)),
          .clearing = shared.full_gc_per_committed_gib * (clearing_factor * (work.committed / gib(1)))};
}

}  // namespace heapcast::generations
