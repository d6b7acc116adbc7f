#include "sim/requests/latency_mixture.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {

void LatencyMixture::add(const DelayHistogram& delays, const SteadyService& service) {
  Part part{delays.bins(), SteadyQueue(rate_, service.capacity, service.service_time, service.lasts)};
  if (part.delays.empty()) return;
  if (quota_ && *quota_ < service.capacity * service.cpu_time)
    part.throttled.emplace(rate_, *quota_, service);
  for (const DelayHistogram::Bin& bin : part.delays) requests_ += bin.requests;
  const double longest = std::max(part.unthrottled.longest(), part.throttled ? part.throttled->longest() : 0);
  longest_ = std::max(longest_, part.delays.back().delay + longest);
  parts_.push_back(std::move(part));
}

double LatencyMixture::requests_over(double latency) const {
  double over = 0;
  for (const Part& part : parts_) {
    for (const DelayHistogram::Bin& bin : part.delays) {
      const double rest = latency - bin.delay;
      const double throttled = part.throttled ? part.throttled->share_over(rest) : 0;
      over += bin.requests * std::max(part.unthrottled.share_over(rest), throttled);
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
