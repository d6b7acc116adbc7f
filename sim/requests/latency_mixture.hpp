#pragma once

#include <optional>
#include <vector>

#include "sim/requests/delay_histogram.hpp"
#include "sim/requests/steady_queue.hpp"

namespace heapcast {

/// The latencies of all requests: each one's delay by the collector, plus its time in a steady queue. Times
/// are in seconds.
class LatencyMixture {
 public:
  /// How a part of the requests was served.
  struct Service {
    double capacity = 0;  ///< requests a second
    double service_time = 0;
    double cpu_time = 0;
    double lasts = 0;  ///< at a stretch
  };

  LatencyMixture(double rate, std::optional<double> quota) : rate_(rate), quota_(quota) {}

  void add(const DelayHistogram& delays, const Service& service);
  double quantile(double share) const;

 private:
  struct Part {
    std::vector<DelayHistogram::Bin> delays;
    SteadyQueue unthrottled;
    /// Where chance arrivals overdraw a quota, requests are served at the pace that it allows.
    SteadyQueue throttled;
    double throttled_share = 0;
  };

  double requests_over(double latency) const;

  double rate_;
  std::optional<double> quota_;
  std::vector<Part> parts_;
  double requests_ = 0;
  double longest_ = 0;
};

}  // namespace heapcast
