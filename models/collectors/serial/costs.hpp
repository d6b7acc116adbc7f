#pragma once

#include "models/collectors/parts/generations/costs.hpp"

namespace heapcast::serial {

/// Fitted to the recorded programs, beside what their G1 logs give for the shared costs.
struct SerialCosts : generations::OwnCosts {
  SerialCosts()
      : OwnCosts{.fixed_factor = 0.25,
                 .roots_factor = 0.45,
                 .copying_factor = 0.72,
                 .card_factor = 0.6,
                 .card_table_per_gib = milliseconds(2),
                 .full_gc_fixed_factor = 1.2,
                 .full_gc_live_factor = 0.85,
                 .full_gc_moving_factor = 0.15,
                 .full_gc_walk_per_gib = milliseconds(115),
                 .moving_share_of_fixed = 0.03,
                 .moving_share_of_live = 0.1} {}
};

}  // namespace heapcast::serial
