#include "models/collectors/zgc/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast::zgc {

void AllocationRate::sample(Bytes allocated, Duration time) {
  samples_.emplace_back(allocated, time);
  bytes_ += allocated;
  time_ += time;
  if (samples_.size() > window_) {
    bytes_ -= samples_.front().first;
    time_ -= samples_.front().second;
    samples_.pop_front();
    sum_ -= rates_.front();
    squares_ -= rates_.front() * rates_.front();
    moment_ -= sum_;
    rates_.pop_front();
  }
  const double rate = to_mib(bytes_) / to_seconds(std::max({time_, whole_time_, microseconds(1)}));
  moment_ += rate * static_cast<double>(rates_.size());
  sum_ += rate;
  squares_ += rate * rate;
  rates_.push_back(rate);
}

Rate AllocationRate::statistics() const {
  if (rates_.empty()) return {};
  const auto count = static_cast<double>(rates_.size());
  const double mean = std::max(0.0, sum_ / count);
  const double middle = (count - 1) / 2;
  const double slope = count > 1 ? (moment_ - middle * sum_) / (count * (count * count - 1) / 12) : 0;
  return {mean, std::sqrt(std::max(0.0, squares_ / count - mean * mean)), mean + slope * (count - middle)};
}

void CycleHistory::add(Duration end, Duration length, Duration in_tasks, Duration worker_time,
                       Bytes reclaimed) {
  serial_.add(to_seconds(length - in_tasks));
  shared_.add(to_seconds(worker_time));
  reclaimed_.add(to_mib(reclaimed));
  last_workers_ = in_tasks.positive() ? worker_time / in_tasks : 1;
  last_end_ = end;
}

CycleEstimate CycleHistory::estimate(Duration now) const {
  const auto at_most = [](const DecayingSequence& times) {
    return times.mean() + one_in_a_thousand * times.deviation();
  };
  return {at_most(serial_), at_most(shared_), reclaimed_.mean(), last_workers_, to_seconds(now - last_end_)};
}

}  // namespace heapcast::zgc
