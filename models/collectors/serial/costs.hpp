#pragma once

#include "models/collectors/parts/generations/costs.hpp"

namespace heapcast::serial {

/// Fitted to the recorded programs, beside what their G1 logs give for the shared costs.
struct SerialCosts : generations::OwnCosts {
  SerialCosts()
      : OwnCosts(generations::with_single_threaded_full_gc({.fixed_factor = 0.25,
                                                            .roots_factor = 0.45,
                                                            .copying_factor = 0.72,
                                                            .card_factor = 0.6,
                                                            .card_table_per_gib = milliseconds(2)})) {}
};

}  // namespace heapcast::serial
