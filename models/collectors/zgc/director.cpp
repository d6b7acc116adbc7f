#include "models/collectors/zgc/director.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace heapcast::zgc {

// All figures are HotSpot's.
namespace {

constexpr double tick = 0.1;  // between two wake-ups without generations
constexpr double small_share = 0.05;

bool timer_is_due(double interval, const CycleEstimate& generation) {
  return interval > 0 && generation.since >= interval;
}

bool is_late(const RateTest& test) {
  return test.time_left - test.duration <= small_share * test.time_left;
}

}  // namespace

HotSpotDirector::HotSpotDirector(const Jvm& jvm)
    : settings_(jvm),
      spike_tolerance_(jvm.real("ZAllocationSpikeTolerance")),
      major_interval_(jvm.real(settings_.generational ? "ZCollectionIntervalMajor" : "ZCollectionInterval")),
      proactive_(jvm.enabled("ZProactive")) {
  if (!settings_.generational) return;
  minor_interval_ = jvm.real("ZCollectionIntervalMinor");
  only_timers_ = jvm.enabled("ZCollectionIntervalOnly");
}

double HotSpotDirector::free_mib(const Sample& sample, Bytes capacity) const {
  return to_mib(std::max(capacity - sample.used - settings_.headroom, Bytes()));
}

double HotSpotDirector::spike_rate(const Rate& rate) const {
  const double usual = settings_.dynamic_workers ? std::max(rate.mean, rate.trend) : rate.mean;
  return spike_tolerance_ * usual + one_in_a_thousand * rate.deviation;
}

int HotSpotDirector::choose_workers(const Sample& sample, double time_left) const {
  const CycleEstimate& cycle = sample.young;
  const double pool = settings_.young_workers;
  if (!sample.warm()) return settings_.young_workers;
  const auto need = [&](double deadline) { return cycle.shared / std::max(deadline - cycle.serial, 0.001); };
  const auto whole = [&](double workers) { return std::clamp(std::ceil(workers), 1.0, pool); };
  constexpr double longest_cycle = 10;
  constexpr double unsteady = 0.15;
  const bool single = !settings_.generational;
  const double needed = std::max(need(time_left), single ? need(longest_cycle) : 0);
  if (single && sample.rate.unsteadiness() >= unsteady)
    return static_cast<int>(whole(std::max({needed, cycle.last_workers, pool / 2})));
  const double fewer = whole(needed);
  if (fewer >= cycle.last_workers) return static_cast<int>(fewer);
  // It goes down only as far as the cycle after this one can afford.
  const double next =
      time_left + cycle.since - (cycle.with(fewer) - cycle.with(cycle.last_workers)) - (single ? tick : 0);
  return static_cast<int>(whole(std::clamp(need(next) + 0.5, fewer, cycle.last_workers)));
}

RateTest HotSpotDirector::test(const Sample& sample, double rate, Bytes capacity) const {
  RateTest result{.time_left = free_mib(sample, capacity) / (rate + 1e-6),
                  .workers = settings_.young_workers};
  if (settings_.dynamic_workers) {
    result.time_left /= 1 + sample.rate.unsteadiness();
    result.workers = choose_workers(sample, result.time_left);
  }
  result.duration = sample.young.with(result.workers);
  return result;
}

bool HotSpotDirector::warmup_is_due(const Sample& sample) const {
  return !sample.warm() && sample.used >= settings_.soft_capacity * (0.1 * (sample.warmups + 1));
}

bool HotSpotDirector::nearly_full(const Sample& sample) const {
  return free_mib(sample, settings_.soft_capacity) <= small_share * to_mib(settings_.soft_capacity);
}

bool HotSpotDirector::proactive_is_due(const Sample& sample) const {
  constexpr double longest_rest = 300;
  constexpr double rest_per_work = 49;
  const double since = (settings_.generational ? sample.old : sample.young).since;
  const bool grown = sample.used >= sample.used_after_major + settings_.soft_capacity / 10;
  const double work = settings_.generational ? sample.young.total() + sample.old.total()
                                             : sample.young.with(settings_.young_workers);
  return proactive_ && sample.warm() && (grown || since >= longest_rest) && since >= rest_per_work * work;
}

std::optional<Order> HotSpotDirector::one_generation(const Sample& sample) const {
  const auto with_all = [this](std::string_view cause) {
    return Order{cause, true, settings_.young_workers};
  };
  if (sample.young_workers > 0) return std::nullopt;
  if (warmup_is_due(sample)) return with_all(trigger::warmup);
  if (timer_is_due(major_interval_, sample.young)) return with_all(trigger::timer);
  if (sample.trusted()) {
    const RateTest rate = test(sample, spike_rate(sample.rate), settings_.soft_capacity);
    const bool needs_more = settings_.dynamic_workers && rate.workers > sample.young.last_workers + 1e-6;
    if (rate.time_left - rate.duration <= tick || needs_more) return Order{trigger::rate, true, rate.workers};
  }
  if (nearly_full(sample)) return with_all(trigger::high_usage);
  if (proactive_is_due(sample)) return with_all(trigger::proactive);
  return std::nullopt;
}

std::string_view HotSpotDirector::why_major(const Sample& sample) const {
  if (timer_is_due(major_interval_, sample.old)) return trigger::timer;
  if (only_timers_) return "";
  if (warmup_is_due(sample)) return trigger::warmup;
  return proactive_is_due(sample) ? trigger::proactive : "";
}

std::string_view HotSpotDirector::why_minor(const Sample& sample) const {
  if (timer_is_due(minor_interval_, sample.young)) return trigger::timer;
  if (only_timers_ || sample.young_used <= settings_.soft_capacity * small_share) return "";
  if (sample.trusted() && !(sample.stalled && sample.old_workers > 0)) {
    const double spike = spike_rate(sample.rate);
    const RateTest fixed = test(sample, spike, settings_.soft_capacity);
    const bool late = settings_.dynamic_workers
                          ? is_late(test(sample, sample.rate.mean, settings_.soft_capacity)) ||
                                is_late(test(sample, spike, settings_.capacity))
                          : fixed.time_left <= fixed.duration;
    if (late) return trigger::rate;
  }
  return nearly_full(sample) ? trigger::high_usage : "";
}

bool HotSpotDirector::major_pays(const Sample& sample) const {
  const auto& [young, old] = std::tie(sample.young, sample.old);
  if (!sample.trusted()) return false;
  if (young.reclaimed_mib <= 0) return true;
  const double young_cost_per_mib = young.total() / young.reclaimed_mib;
  const bool lost_to_garbage =
      young_cost_per_mib * to_mib(sample.old_garbage) * sample.minors_since_major > old.total();
  const bool cheaper = old.reclaimed_mib > 0 && old.total() / old.reclaimed_mib < young_cost_per_mib;
  const bool urgent = sample.young_used <= settings_.soft_capacity * small_share && nearly_full(sample);
  return lost_to_garbage || cheaper || urgent;
}

/// The generations share the workers by what each reclaims in its time.
Order HotSpotDirector::with_workers(const Sample& sample, std::string_view cause, bool major,
                                    int young) const {
  Order order{cause, major, settings_.young_workers, settings_.old_workers};
  if (!settings_.dynamic_workers || sample.stalled) return order;
  const auto yield = [](const CycleEstimate& cycle) { return cycle.reclaimed_mib / (cycle.total() + 1e-9); };
  const double ratio = sample.trusted() ? yield(sample.old) / (yield(sample.young) + 1e-9) : 1;
  const auto within = [](double workers, int pool) {
    return static_cast<int>(std::clamp<double>(workers, 1, pool));
  };
  order.young_workers = young;
  order.old_workers = within(young * ratio, settings_.old_workers);
  if ((major || sample.old_workers > 0) && young + order.old_workers > settings_.all_workers) {
    const int fair = within(settings_.all_workers / (1 + ratio), settings_.young_workers);
    order.old_workers = within(settings_.all_workers - fair, settings_.old_workers);
    order.young_workers = major ? within(std::max(young, order.old_workers), settings_.young_workers) : fair;
  }
  return order;
}

std::optional<Order> HotSpotDirector::more_young_workers(const Sample& sample) const {
  if (!settings_.dynamic_workers || !sample.trusted() || sample.young_workers == settings_.young_workers)
    return std::nullopt;
  const RateTest rate = test(sample, sample.rate.mean, settings_.capacity);
  if (!is_late(rate) && !sample.stalled) return std::nullopt;
  const int wanted = sample.young_workers + 2 * std::max(0, rate.workers - sample.young_workers);
  return with_workers(sample, "", false, std::min(wanted, settings_.young_workers));
}

std::optional<Order> HotSpotDirector::operator()(const Sample& sample) const {
  if (!settings_.generational) return one_generation(sample);
  if (sample.young_workers > 0) return more_young_workers(sample);
  const bool major_is_possible = sample.old_workers == 0;
  std::string_view cause = major_is_possible ? why_major(sample) : "";
  bool major = !cause.empty();
  if (!major) cause = why_minor(sample);
  if (cause.empty()) return std::nullopt;
  if (!major && major_is_possible && major_pays(sample))
    std::tie(cause, major) = std::pair(trigger::rate, true);
  const int young = std::max(test(sample, sample.rate.mean, settings_.soft_capacity).workers,
                             test(sample, spike_rate(sample.rate), settings_.capacity).workers);
  return with_workers(sample, cause, major, young);
}

}  // namespace heapcast::zgc
