#include "sim/requests/latency_mixture.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/cpu_quota.hpp"

namespace heapcast {

void LatencyMixture::add(const DelayHistogram& delays, const Service& service) {
  const SteadyQueue unthrottled(rate_, service.capacity, service.service_time, service.lasts);
  Part part{delays.bins(), unthrottled, unthrottled};
  if (part.delays.empty()) return;
  if (quota_ && *quota_ < service.capacity * service.cpu_time) {
    const double period = to_seconds(CpuQuota::period);
    const double affordable = *quota_ / service.cpu_time;
    const double stretch = std::max(0.0, 1 / affordable - service.cpu_time);
    part.throttled = SteadyQueue(rate_, affordable, service.service_time + stretch, service.lasts);
    part.throttled_share = chance_of_overdraft(rate_ * period, affordable * period);
  }
  for (const DelayHistogram::Bin& bin : part.delays) requests_ += bin.requests;
  longest_ = std::max(longest_,
                      part.delays.back().delay + std::max(unthrottled.longest(), part.throttled.longest()));
  parts_.push_back(std::move(part));
}

double LatencyMixture::requests_over(double latency) const {
  double over = 0;
  for (const Part& part : parts_) {
    for (const DelayHistogram::Bin& bin : part.delays) {
      const double rest = latency - bin.delay;
      const double throttled = part.throttled_share > 0 ? part.throttled.share_over(rest) : 0;
      over += bin.requests *
              std::max(part.unthrottled.share_over(rest), std::min(part.throttled_share, throttled));
    }
  }
  return over;
}

double LatencyMixture::quantile(double share) const {
  constexpr double precision = 1e-4;
  double low = 1e-9;
  double high = longest_;
  while (high > low * (1 + precision)) {
    const double middle = std::sqrt(low * high);
    (requests_over(middle) > requests_ * (1 - share) ? low : high) = middle;
  }
  return high;
}

}  // namespace heapcast
