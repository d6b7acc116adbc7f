#include "sim/core/cpu_quota.hpp"

#include <algorithm>

namespace heapcast {
namespace {

// Less than this is what rounding leaves.
constexpr Duration least_quota_left = microseconds(0.1);

}  // namespace

void CpuQuota::refill(Duration now) {
  if (now < period_end_) return;
  period_end_ = period * (now.count() / period.count() + 1);
  left_ = period * cpus_;
}

Duration CpuQuota::wait_for_refill(Duration now) {
  refill(now);
  if (left_ >= least_quota_left) return {};
  throttled_ += period_end_ - now;
  return period_end_ - now;
}

Duration CpuQuota::lasts(Duration now, double draw) {
  refill(now);
  const Duration rest_of_period = period_end_ - now;
  if (rest_of_period * draw > left_)
    return std::clamp(left_ / draw + Duration(1), Duration(1), rest_of_period);
  return draw > cpus_ ? rest_of_period : Duration::unlimited();
}

void CpuQuota::spend(Duration now, Duration time, double draw) {
  refill(now + time);
  left_ -= std::min(time, now + time - (period_end_ - period)) * draw;
}

}  // namespace heapcast
