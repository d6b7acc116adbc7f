#pragma once

#include <vector>

namespace heapcast::fit {

/// How much of a pool was alive at the end of an interval.
struct Census {
  std::size_t interval = 0;
  double live = 0;
  bool asked_for = false;   ///< or otherwise brought about by the program, at a time when it holds least
  bool by_marking = false;  ///< and so only as exact as mixed pauses are thorough
  double freed = 0;         ///< by that marking and its mixed pauses
};

/// Data that only marking or a Full GC finds dead. The vectors are by interval.
struct PoolHistory {
  double initial = 0;
  std::vector<double> allocated;  ///< by the whole program
  std::vector<double> inflow;
  std::vector<double> freed_early;  ///< without marking
  std::vector<double> least_live;   ///< what young pauses show to be alive
  std::vector<Census> censuses;
  double permanent_at_most = 0;
  /// Between two censuses, lifetimes change evenly; otherwise deaths come evenly.
  bool dies_by_age = false;
  /// The share of data that stays alive where no census says otherwise. A guess, which leans to the safe
  /// side.
  double prior_kept_share = 0.75;
};

/// A permanent part, which is what came first, and a queue.
struct PoolFit {
  double initial_permanent = 0;
  double initial_queue = 0;
  std::vector<double> permanent_inflow;
  std::vector<double> queue_inflow;
  std::vector<double> queue_capacity;
  double peak_live = 0;
};

PoolFit fit_pool(const PoolHistory& pool);

}  // namespace heapcast::fit
