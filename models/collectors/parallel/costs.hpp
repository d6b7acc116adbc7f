#pragma once

#include "models/collectors/parallel/jdk_traits.hpp"
#include "models/collectors/parts/generations/costs.hpp"

namespace heapcast::parallel {

/// Fitted to the recorded programs, beside what their G1 logs give for the shared costs.
struct ParallelCosts : generations::OwnCosts {
  ParallelCosts()
      : OwnCosts{.fixed_factor = 0.3,
                 .roots_factor = 0.6,
                 .copying_factor = 1,
                 .card_factor = 0.75,
                 .card_table_per_gib = milliseconds(2),
                 .full_gc_fixed_factor = 1.1,
                 .full_gc_live_factor = 1.25,
                 .full_gc_moving_factor = 0.7,
                 .full_gc_walk_per_gib = milliseconds(8),
                 .moving_share_of_fixed = 0.12,
                 .moving_share_of_live = 0.2} {}

  OwnCosts in(JdkRelease release) const {
    OwnCosts costs = *this;
    costs.full_gc_live_factor *= parallel_traits(release).full_gc_passes_factor;
    return costs;
  }
};

}  // namespace heapcast::parallel
