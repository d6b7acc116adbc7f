#pragma once

#include <optional>
#include <vector>

#include "sim/requests/chance_throttling.hpp"
#include "sim/requests/delay_histogram.hpp"
#include "sim/requests/steady_queue.hpp"

namespace heapcast {

/// The latencies of all requests: each one's delay by the collector, plus its time in a steady queue. Times
/// are in seconds.
class LatencyMixture {
 public:
  LatencyMixture(double rate, std::optional<double> quota) : rate_(rate), quota_(quota) {}

  void add(const DelayHistogram& delays, const SteadyService& service);
  double quantile(double share) const;

 private:
  struct Part {
    std::vector<DelayHistogram::Bin> delays;
    SteadyQueue unthrottled;
    std::optional<ChanceThrottling> throttled;
  };

  double requests_over(double latency) const;

  double rate_;
  std::optional<double> quota_;
  std::vector<Part> parts_;
  double requests_ = 0;
  double longest_ = 0;
};

}  // namespace heapcast
