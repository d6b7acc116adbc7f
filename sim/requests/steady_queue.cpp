#include "sim/requests/steady_queue.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {
namespace {

constexpr double tail_lengths_followed = 20;

/// Erlang's C formula: the share of requests that find every server busy.
double share_that_waits(int servers, double utilisation) {
  const double offered = servers * utilisation;
  double blocked = 1;
  for (int n = 1; n <= servers; ++n) blocked = offered * blocked / (n + offered * blocked);
  return blocked / (1 - utilisation * (1 - blocked));
}

/// The positive root of utilisation * (exp(x) - 1) = x, by Newton's method from above.
double decay_per_service(double utilisation) {
  constexpr int steps = 40;
  double x = 2 * std::log(1 / utilisation);
  for (int step = 0; step < steps; ++step)
    x -= (utilisation * std::expm1(x) - x) / (utilisation * std::exp(x) - 1);
  return x;
}

}  // namespace

SteadyQueue::SteadyQueue(double rate, double capacity, double service_time, double lasts)
    : service_time_(service_time) {
  const double utilisation = std::clamp(rate / capacity, 1e-6, 0.9999);
  const double decay = decay_per_service(utilisation);
  waiting_share_ =
      share_that_waits(std::max(1, static_cast<int>(std::lround(capacity * service_time))), utilisation);
  tail_factor_ = waiting_share_ / utilisation * (1 - utilisation) / (utilisation * std::exp(decay) - 1);
  // A random walk of n steps strays by about the root of n.
  tail_length_ = std::min(1 / decay, std::sqrt(1 + rate * lasts) / 2) / capacity;
}

double SteadyQueue::share_over(double time) const {
  if (time < service_time_) return 1;
  if (time > longest()) return 0;
  return std::min(waiting_share_, tail_factor_ * std::exp((service_time_ - time) / tail_length_));
}

double SteadyQueue::longest() const {
  return service_time_ + tail_length_ * tail_lengths_followed;
}

}  // namespace heapcast
