#include "sim/requests/request_queue.hpp"

#include <algorithm>
#include <cmath>

#include "sim/requests/latency_mixture.hpp"

namespace heapcast {
namespace {

/// The share of a CPU that each runnable thread gets, when `threads` serve one request after another.
double share_of_cpu(double threads, double on_cpu, double waiting, double collector_threads, double cpus) {
  // With share s, a thread is runnable for on_cpu / (on_cpu + waiting * s) of the time, and the shares of all
  // runnable threads add up to the CPUs. That is a quadratic equation in s.
  const double a = collector_threads * waiting;
  const double b = (threads + collector_threads) * on_cpu - cpus * waiting;
  const double c = cpus * on_cpu;
  const double divisor = b + std::sqrt(b * b + 4 * a * c);
  return divisor > 2 * c ? 2 * c / divisor : 1;
}

}  // namespace

RequestQueue::Regime& RequestQueue::enter(const Hindrance& hindrance) {
  if (!regimes_.empty() && regimes_[regime_].hindrance == hindrance) return regimes_[regime_];
  regime_ = std::ranges::find(regimes_, hindrance, &Regime::hindrance) - regimes_.begin();
  if (regime_ == regimes_.size()) {
    const double on_cpu = to_seconds(settings_.cpu_time) * hindrance.slowdown;
    const double waiting = to_seconds(settings_.waiting_time);
    const auto service_time_among = [&](double threads) {
      return waiting +
             on_cpu / share_of_cpu(threads, on_cpu, waiting, hindrance.collector_threads, settings_.cpus);
    };
    const double crowded = service_time_among(settings_.threads);
    regimes_.push_back({.hindrance = hindrance,
                        .service_time = service_time_among(1),
                        .capacity = settings_.threads / crowded,
                        .runnable_threads = settings_.threads * (1 - waiting / crowded)});
  }
  ++regimes_[regime_].spells;
  return regimes_[regime_];
}

double RequestQueue::past_warm_up(Duration time) {
  const Duration warming = std::min(time, warm_up_left_);
  warm_up_left_ -= warming;
  return to_seconds(time - warming);
}

void RequestQueue::serve(Duration time, const Hindrance& hindrance) {
  const double length = past_warm_up(time);
  if (length <= 0) return;
  Regime& regime = enter(hindrance);
  regime.time += length;
  servable_ += regime.capacity * length;
  const double gain = regime.capacity / settings_.per_second - 1;  // on the oldest wait, per second
  const bool drains = gain * length > wait_;
  const double behind = drains ? wait_ / gain : length;
  if (behind > 0) take_up(behind, regime.capacity, drains ? 0 : wait_ - gain * length);
  if (drains) take_up(length - behind, settings_.per_second, 0);
  making_up_ = making_up_ && !drains;
  count_ended(false);
}

void RequestQueue::halt(Duration time) {
  const double length = past_warm_up(time);
  if (length <= 0) return;
  count_ended(true);
  halted_ += length;
  wait_ += length;
}

void RequestQueue::stall(Duration time) {
  making_up_ = making_up_ || time > warm_up_left_;
  halt(time);
}

RequestQueue::Backlog RequestQueue::backlog(const Hindrance& hindrance) {
  if (wait_ <= 0) return {};
  const Regime& regime = enter(hindrance);
  const double speed = regime.capacity / settings_.per_second;
  return {.lasts = speed > 1 ? seconds(wait_ / (speed - 1)) + Duration(1) : Duration::unlimited(),
          .busy_cpus = regime.capacity * to_seconds(settings_.cpu_time) * hindrance.slowdown,
          .runnable_threads = regime.runnable_threads,
          .speed = making_up_ ? speed : 0};
}

void RequestQueue::take_up(double time, double per_second, double wait_at_end) {
  const double first_end = running_ + regimes_[regime_].service_time;
  const InService taken{regime_, first_end, first_end + time, wait_, wait_at_end, per_second * time, halted_};
  running_ += time;
  wait_ = wait_at_end;
  const auto is_prompt = [&](const InService& each) {
    return each.first_wait == 0 && each.last_wait == 0 && each.regime == regime_ &&
           each.halted_before == halted_;
  };
  if (in_service_.empty() || !is_prompt(taken) || !is_prompt(in_service_.back()))
    return in_service_.push_back(taken);
  in_service_.back().last_end = taken.last_end;
  in_service_.back().requests += taken.requests;
}

void RequestQueue::count_ended(bool also_in_part) {
  for (; !in_service_.empty() && in_service_.front().last_end <= running_; in_service_.pop_front())
    count(in_service_.front());
  if (!also_in_part || in_service_.empty() || in_service_.front().first_end >= running_) return;
  InService& rest = in_service_.front();
  const double share = (running_ - rest.first_end) / (rest.last_end - rest.first_end);
  InService ended = rest;
  ended.requests *= share;
  ended.last_wait = std::lerp(rest.first_wait, rest.last_wait, share);
  count(ended);
  rest.first_end = running_;
  rest.first_wait = ended.last_wait;
  rest.requests -= ended.requests;
}

void RequestQueue::count(const InService& ended) {
  const double interrupted = halted_ - ended.halted_before;
  regimes_[ended.regime].delays.add(ended.first_wait + interrupted, ended.last_wait + interrupted,
                                    ended.requests);
}

std::optional<RequestLatency> RequestQueue::finish() {
  if (running_ <= 0) return std::nullopt;
  const double arrived = settings_.per_second * (running_ + halted_);
  const double last_wait = wait_;
  if (wait_ > 0) {
    // The backlog is served at the run's mean pace.
    const double pace = servable_ / (running_ + halted_);
    const double time = wait_ * settings_.per_second / pace;
    take_up(time, pace, time);
  }
  for (; !in_service_.empty(); in_service_.pop_front()) count(in_service_.front());
  RequestLatency latency = percentiles();
  latency.utilisation = arrived / servable_;
  latency.last_wait = seconds(last_wait);
  return latency;
}

RequestLatency RequestQueue::percentiles() const {
  LatencyMixture mixture(settings_.per_second, settings_.quota);
  for (const Regime& regime : regimes_) {
    mixture.add(regime.delays, {.capacity = regime.capacity,
                                .service_time = regime.service_time,
                                .cpu_time = to_seconds(settings_.cpu_time) * regime.hindrance.slowdown,
                                .lasts = regime.time / regime.spells});
  }
  return {seconds(mixture.quantile(0.5)), seconds(mixture.quantile(0.99)), seconds(mixture.quantile(0.999))};
}

}  // namespace heapcast
