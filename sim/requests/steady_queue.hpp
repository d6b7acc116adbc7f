#pragma once

namespace heapcast {

/// The time that a request takes where nothing disturbs the program: its service, and its wait behind others
/// that happened to arrive just before. Arrivals are Poisson and service is constant (M/D/c). Times are in
/// seconds.
class SteadyQueue {
 public:
  /// The servers handle `capacity` requests a second between them. A queue that is nearly full builds up only
  /// slowly, so it also matters for how long it `lasts`.
  SteadyQueue(double rate, double capacity, double service_time, double lasts);

  /// The share of requests that take longer.
  double share_over(double time) const;
  /// Next to no request takes longer.
  double longest() const;

 private:
  double service_time_;
  double waiting_share_;
  // The share that waits longer than x approaches tail_factor_ * exp(-x / tail_length_).
  double tail_factor_;
  double tail_length_;
};

}  // namespace heapcast
