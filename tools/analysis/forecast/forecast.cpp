#include "tools/analysis/forecast/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "tools/analysis/fit/draws.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

struct DrawCounts {
  int fewest;
  int most;
};
// The best fit and whole pairs. The outermost of nine hold four further draws in five.
constexpr DrawCounts from_ensemble{9, 33};
constexpr DrawCounts from_sigmas{5, 17};
constexpr double outer_share = 0.1;   // of the draws, on each side of a range
constexpr double outer_score = 1.28;  // of a normal distribution with that share beyond it
constexpr double farthest = 2;

/// What the draws leave out: the model's own error, which grows with the size of the change, and without an
/// ensemble also the noise between real runs. These log-normal sigmas, at distances 0 and 1, are fitted to
/// the errors against recorded runs.
double unexplained_sigma(const Metric& metric, double distance, bool has_ensemble) {
  constexpr double share_beyond_ensemble = 0.5;
  const auto between = [&](double near, double far) {
    const double reach = std::min(distance, farthest);
    return has_ensemble ? share_beyond_ensemble * far * reach : near + (far - near) * reach;
  };
  if (metric.key == "elapsed_s") return between(0.1, 0.15);
  if (metric.unit == MetricUnit::bytes) return between(0.05, 0.08);
  if (metric.unit == MetricUnit::count) return between(0.06, 0.1);
  return between(0.15, 0.26);
}

/// By how much a log of the run would show less. It rounds down to whole MiB, and leaves out the copies that
/// a pause makes and an empty survivor space.
Bytes unseen_in_log(const Metric& metric, const Recording& run) {
  if (metric.key == "heap_after_gc_bytes") return mib(0.5);
  const bool used = metric.key == "peak_used_bytes";
  if (!used && metric.key != "peak_committed_bytes") return {};
  Bytes logged;
  for (const PauseRecord& pause : run.log.pauses) {
    if (pause.heap && pause.is(Role::collects_young))
      logged = std::max(logged, used ? pause.heap->used.before : pause.heap->committed);
  }
  if (!logged.positive()) return used ? mib(1) : Bytes();
  const Bytes peak = (used ? run.summary.peak_used : run.summary.peak_committed).value_or(logged);
  return std::max(peak - mib(1) * floor_div(logged, mib(1)), used ? mib(1) : Bytes());
}

void plan_draws(Forecast& forecast, double regions, const ForecastRequest& request) {
  const auto [fewest, most] = forecast.scenario.fit.ensemble.empty() ? from_sigmas : from_ensemble;
  const auto affordable =
      static_cast<int>(std::min<double>(request.regions / (regions + 1), std::min(most, request.most_draws)));
  forecast.draws.resize(std::max(affordable, fewest) | 1);
  // The longer the program, the less a part of it tells, so that may be up to twice as long.
  const double each = request.regions / fewest;
  forecast.part = busiest_part(forecast.scenario, std::clamp(regions / 8, each, 2 * each));
}

/// The runs of several forecasts in one list, so that no processor waits for the long ones.
class ForecastRuns {
 public:
  void add_best(Forecast& forecast) {
    runs_.insert(runs_.begin(), [&forecast] { forecast.best = record_run(forecast.scenario); });
  }
  void add_draws(Forecast& forecast) {
    for (int draw = forecast.part ? 0 : 1; draw < std::ssize(forecast.draws); ++draw)
      runs_.emplace_back(
          [&forecast, draw] { forecast.draws[draw] = summarize_run(forecast.scenario_of(draw)); });
  }
  void run(int jobs) {
    parallel_for(std::ssize(runs_), jobs, [this](std::int64_t index) { runs_[index](); });
    runs_.clear();
  }

 private:
  std::vector<std::function<void()>> runs_;
};

void complete_draws(Forecast& forecast) {
  const Summary best_part = std::exchange(forecast.draws.front(), forecast.best.summary);
  if (!forecast.part) return;
  const WholeAndPart known{forecast.best.summary, best_part, forecast.part->share(),
                           Jvm(forecast.scenario.jvm).size("MaxHeapSize")};
  for (Summary& draw : std::span(forecast.draws).subspan(1)) draw = whole_run_of(draw, known);
}

}  // namespace

bool runs_out_of_memory(const Summary& summary) {
  return summary.outcome == Outcome::out_of_memory;
}
bool needs_full_gc(const Summary& summary) {
  return summary.forced_full_gcs + summary.degenerated_gcs > 0;
}
bool stalls_allocation(const Summary& summary) {
  return summary.stalled_cycles > 0;
}
bool fails_evacuation(const Summary& summary) {
  return summary.evacuation_failures > 0;
}

bool is_in_trouble(const Summary& summary) {
  return runs_out_of_memory(summary) || needs_full_gc(summary) || stalls_allocation(summary);
}

Scenario Forecast::scenario_of(int draw) const {
  Scenario drawn = draw_scenario(scenario, draw);
  return part ? cut_to(std::move(drawn), *part) : drawn;
}

double Forecast::chance(bool (*happens)(const Summary&)) const {
  return static_cast<double>(std::ranges::count_if(draws, happens)) / static_cast<double>(draws.size());
}

std::optional<Estimate> Forecast::estimate(const Metric& metric) const {
  std::vector<double> values;
  for (const Summary& draw : draws) {
    const std::optional<double> value = metric.value(draw);
    if (value && !runs_out_of_memory(draw)) values.push_back(*value);
  }
  if (values.size() * 2 < draws.size()) return std::nullopt;
  const bool has_ensemble = !scenario.fit.ensemble.empty();
  // A further draw is as likely to fall into any of the gaps between these, and beyond either end.
  const auto count = static_cast<double>(values.size());
  const double outer =
      has_ensemble ? std::max(0.0, (outer_share * (count + 1) - 1) / std::max(1.0, count - 1)) : outer_share;
  Estimate estimate{median(values), quantile(values, outer), quantile(values, 1 - outer)};
  // A figure that the flags fix is as sure as they are.
  const bool fixed = estimate.low == estimate.high &&
                     (metric.key == "peak_committed_bytes" || metric.key == "pause_goal_ms");
  if (scenario.fit.cost > 0 && !fixed && estimate.value > 0) {
    const double margin = outer_score * unexplained_sigma(metric, distance, has_ensemble);
    const auto widened = [&](double bound) {
      return std::exp(std::hypot(std::log(bound / estimate.value), margin));
    };
    estimate.low = estimate.low > 0 ? estimate.value / widened(estimate.low) : 0;
    estimate.high = estimate.value * widened(estimate.high);
  }
  if (has_ensemble) estimate.low = std::max(0.0, estimate.low - unseen_in_log(metric, best).real());
  if (metric.key == "peak_committed_bytes" || metric.key == "peak_used_bytes")
    estimate.high = std::min(estimate.high, Jvm(scenario.jvm).size("MaxHeapSize").real());
  if (metric.unit == MetricUnit::share)
    estimate.high = std::min(estimate.high, std::max(1.0, estimate.value));
  if (metric.unit != MetricUnit::count) return estimate;
  return Estimate{std::round(estimate.value), std::round(estimate.low), std::round(estimate.high)};
}

std::vector<Forecast> make_forecasts(std::vector<ForecastRequest> requests, int jobs) {
  std::vector<Forecast> forecasts(requests.size());
  ForecastRuns runs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    Forecast& forecast = forecasts[i] = {.scenario = std::move(requests[i].scenario)};
    runs.add_best(forecast);
    const std::optional<double> regions = regions_filled_by(forecast.scenario);
    if (!regions) continue;
    plan_draws(forecast, *regions, requests[i]);
    runs.add_draws(forecast);
  }
  runs.run(jobs);

  for (std::size_t i = 0; i < requests.size(); ++i) {
    Forecast& forecast = forecasts[i];
    const Recording& best = forecast.best;
    if (forecast.draws.empty()) {
      plan_draws(forecast, best.summary.allocated.value_or(Bytes()) / *best.log.header.region_size,
                 requests[i]);
      runs.add_draws(forecast);
    } else if (forecast.part && (runs_out_of_memory(best.summary) || runs_out_of_memory(forecast.draws[0]))) {
      forecast.part.reset();  // a run that ends early is nothing to scale by
      runs.add_draws(forecast);
    }
  }
  runs.run(jobs);
  for (Forecast& forecast : forecasts) complete_draws(forecast);
  return forecasts;
}

Forecast make_forecast(const Scenario& scenario, int jobs) {
  return std::move(make_forecasts({{scenario}}, jobs).front());
}

Forecast make_forecast(const Scenario& scenario, int jobs, int most_draws) {
  return std::move(make_forecasts({{scenario, most_draws}}, jobs).front());
}

double distance_between(const Summary& fitted, const Forecast& forecast, bool same_collector) {
  const auto collections = [](const Summary& summary) {
    return static_cast<double>(summary.collections) + 1;
  };
  if (!same_collector) return farthest;
  return std::abs(std::log2(collections(forecast.best.summary) / collections(fitted)));
}

std::vector<const Metric*> headline_metrics(const std::vector<CollectorKind>& collectors) {
  constexpr std::string_view always =
      "collections cycles full_gcs pause_total pause_p50 pause_p99 pause_max gc_cpu_share heap_after_gc "
      "peak_used peak_committed elapsed";
  std::vector<const Metric*> metrics;
  for (const std::string_view name :
       {"collections", "cycles", "full_gcs", "evacuation_failures", "degenerated_gcs", "stalled_cycles",
        "stall_total", "cycle_time", "pause_total", "pause_p50", "collection_pause_p90", "pause_p99",
        "pause_max", "gc_cpu_share", "heap_after_gc", "peak_used", "peak_committed", "elapsed"}) {
    const auto shows_it = [name](CollectorKind collector) { return tools_of(collector).shows(name); };
    if (lists_name(always, name) || std::ranges::any_of(collectors, shows_it))
      metrics.push_back(&find_metric(name));
  }
  return metrics;
}

std::vector<const Metric*> headline_metrics(const Scenario& before, const Scenario& after) {
  std::vector<const Metric*> metrics =
      headline_metrics({Jvm(before.jvm).collector(), Jvm(after.jvm).collector()});
  metrics.insert(metrics.end() - 1, &find_metric("peak_rss"));
  if (before.jvm.cpu_quota || after.jvm.cpu_quota) metrics.push_back(&find_metric("throttled"));
  if (before.requests || after.requests) {
    for (const char* name : {"latency_p50", "latency_p99", "latency_p999"})
      metrics.push_back(&find_metric(name));
  }
  return metrics;
}

}  // namespace heapcast
