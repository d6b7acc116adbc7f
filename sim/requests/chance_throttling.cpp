#include "sim/requests/chance_throttling.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/cpu_quota.hpp"
#include "sim/core/normal_cdf.hpp"

namespace heapcast {
namespace {

constexpr double quota_period = to_seconds(CpuQuota::period);

/// The Poisson tail, by the cube-root approximation of Wilson and Hilferty.
double chance_of_at_least(double count, double expected) {
  return normal_cdf((std::cbrt(expected / count) - 1 + 1 / (9 * count)) * 3 * std::sqrt(count));
}

}  // namespace

ChanceThrottling::ChanceThrottling(double rate, double quota, const SteadyService& service)
    : service_time_(service.service_time),
      paced_(rate, quota / service.cpu_time,
             service.service_time + service.cpu_time * std::max(0.0, 1 / quota - 1), service.lasts),
      head_start_(quota_period * (1 - quota / (service.capacity * service.cpu_time))) {
  constexpr double rounding_slack = 1e-6;
  const double affordable = std::floor(quota * quota_period / service.cpu_time + rounding_slack);
  // Where the mean rate overdraws the quota, the timeline has throttled the program already.
  if (affordable < 1 || rate * service.cpu_time >= quota) return;
  for (int step = 0; step < steps; ++step) {
    const double earlier = rate * quota_period * (step + 0.5) / steps;
    overdrawn_before_[step + 1] = overdrawn_before_[step] + chance_of_at_least(affordable, earlier) / steps;
  }
}

double ChanceThrottling::share_over(double time) const {
  // A request that finds the grant spent waits for the end of the period.
  const double latest = std::clamp(1 - (time - service_time_) / quota_period, 0.0, 1.0);
  return std::min(1.0,
                  overdrawn_before_[std::lround(latest * steps)] + paced_.share_over(time + head_start_));
}

double ChanceThrottling::longest() const {
  return quota_period + paced_.longest();
}

}  // namespace heapcast
