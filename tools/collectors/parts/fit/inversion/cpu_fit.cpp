#include "tools/collectors/parts/fit/inversion/cpu_fit.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/costs.hpp"
#include "sim/core/cpu_share.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// What one busy thread allocates: the middle of the recorded programs, which range from 300 to 1500.
constexpr double mib_per_busy_second = 600;
constexpr double prior_error_share = 0.25;  // of the largest slowdown that marking could cause (a guess)
constexpr std::ptrdiff_t neighbours_compared = 4;

struct Estimate {
  double value = 0;
  double error = 0;
};

/// The share of its speed that the program loses under marking, from intervals beside their neighbours.
std::optional<Estimate> measure_loss(const std::vector<Interval>& intervals) {
  const auto marking = [](const Interval& each) { return each.marking_time / each.time; };
  const auto usable = [](const Interval& each) {
    return each.is_young() && !each.follows_gap && each.allocated > 1;
  };
  const auto rate = [](const Interval& each) {
    return (each.allocated + each.humongous) / to_seconds(each.time);
  };
  std::vector<double> losses;
  for (std::ptrdiff_t i = 0; i < std::ssize(intervals); ++i) {
    if (!usable(intervals[i]) || marking(intervals[i]) < 0.3) continue;
    std::vector<double> free_rates;
    for (auto j = std::max<std::ptrdiff_t>(0, i - neighbours_compared);
         j <= i + neighbours_compared && j < std::ssize(intervals); ++j) {
      if (usable(intervals[j]) && marking(intervals[j]) < 0.05) free_rates.push_back(rate(intervals[j]));
    }
    if (free_rates.size() >= 2)
      losses.push_back((1 - rate(intervals[i]) / median(free_rates)) / marking(intervals[i]));
  }
  if (losses.size() < 2) return std::nullopt;
  const double middle = median(losses);
  for (double& loss : losses) loss = std::abs(loss - middle);
  return Estimate{middle, (1.5 * median(losses) + 0.1) / std::sqrt(static_cast<double>(losses.size()))};
}

double guess_busy_cpus(const History& history, double cpus, double marking_threads) {
  double allocated = 0;
  Duration time;
  for (const Interval& interval : history.intervals) {
    allocated += interval.allocated;
    time += interval.time;
  }
  const double by_rate = std::clamp(allocated / to_seconds(time) / mib_per_busy_second, 0.01, cpus);
  const std::optional<Estimate> loss = measure_loss(history.intervals);
  const double most_loss = marking_threads / (cpus + marking_threads);
  // Only a program that leaves marking no CPU of its own can be slowed by it.
  if (!loss || by_rate + marking_threads <= cpus * 0.75) return by_rate;
  const double by_sharing = 1 - (1 - loss->value) * Costs().marking_slowdown;
  const double measured = cpus / (1 - std::clamp(by_sharing, 0.0, most_loss)) - marking_threads;
  if (by_sharing <= 0 && measured >= by_rate) return by_rate;
  const double prior_variance = std::pow(prior_error_share * most_loss, 2) * 4;
  const double trust = prior_variance / (prior_variance + loss->error * loss->error);
  return std::max(0.01, trust * measured + (1 - trust) * by_rate);
}

}  // namespace

CpuFit fit_cpu_use(const History& history, int cpus, int marking_threads, std::optional<double> busy_cpus) {
  const double busy = busy_cpus ? *busy_cpus : guess_busy_cpus(history, cpus, marking_threads);
  CpuFit fit{.threads = std::max(1.0, busy), .idle = std::max(0.0, 1 - busy)};
  const CpuDemand marking{fit.threads, fit.idle, Costs().marking_slowdown,
                          static_cast<double>(marking_threads)};
  fit.lost_to_marking =
      1 - share_cpus(cpus, marking).program / share_cpus(cpus, {fit.threads, fit.idle}).program;

  // HotSpot takes two workers per thread, unless the heap's size asks for more.
  constexpr double heap_mib_per_worker = 41.6;
  for (const Interval& interval : history.intervals) {
    if (!interval.is_young()) continue;
    const int workers = interval.pause->workers;
    if (workers > to_mib(interval.pause->heap->committed) / heap_mib_per_worker + 1) {
      fit.java_threads = std::max(fit.java_threads, (workers + 1) / 2);
    }
  }
  return fit;
}

}  // namespace heapcast::fit
