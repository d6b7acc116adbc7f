#pragma once

#include <array>

#include "sim/requests/steady_queue.hpp"

namespace heapcast {

/// How requests are served while nothing changes. Times are in seconds.
struct SteadyService {
  double capacity = 0;  ///< requests a second
  double service_time = 0;
  double cpu_time = 0;
  double lasts = 0;  ///< at a stretch
};

/// The latency of requests that overdraw a CPU quota by arriving close together, although their mean rate
/// would not. Times are in seconds.
class ChanceThrottling {
 public:
  /// The quota is less than the CPUs that the service can use.
  ChanceThrottling(double rate, double quota, const SteadyService& service);

  /// The share of all requests that are throttled and take longer.
  double share_over(double time) const;
  double longest() const;

 private:
  static constexpr int steps = 100;

  double service_time_;
  /// By step of a period: the share of requests that come before it, and find the period's own grant spent.
  std::array<double, steps + 1> overdrawn_before_{};
  /// For backlogs that outlast a period: the queue at the pace that the quota allows.
  SteadyQueue paced_;
  double head_start_;  ///< that a grant at the start of each period has on that pace
};

}  // namespace heapcast
