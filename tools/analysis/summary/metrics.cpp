#include "tools/analysis/summary/metrics.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/input_error.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

using MetricValue = std::optional<double>;

/// Reads a field of the summary in the given unit.
template <auto Field, MetricUnit Unit>
MetricValue field_in_unit(const Summary& summary) {
  const std::optional value = summary.*Field;
  if (!value) return std::nullopt;
  if constexpr (Unit == MetricUnit::milliseconds) {
    return to_ms(*value);
  } else if constexpr (Unit == MetricUnit::seconds) {
    return to_seconds(*value);
  } else if constexpr (Unit == MetricUnit::bytes) {
    return value->real();
  } else {
    return static_cast<double>(*value);
  }
}

template <auto Field, MetricUnit Unit>
constexpr Metric field_metric(std::string_view key, std::string_view label) {
  return {key, label, Unit, field_in_unit<Field, Unit>};
}

template <auto Field>
MetricValue field_per_second(const Summary& summary) {
  if (!(summary.*Field) || !summary.elapsed.positive()) return std::nullopt;
  return (*(summary.*Field) / summary.elapsed).per_second;
}

MetricValue allocation_rate_of(const Summary& summary) {
  const Duration time = summary.elapsed - summary.time_in_gaps;
  if (!summary.allocated || !time.positive()) return std::nullopt;
  return (std::max(*summary.allocated - summary.allocated_in_gaps, Bytes()) / time).per_second;
}

MetricValue paused_share(const Summary& summary) {
  return summary.elapsed.positive() ? MetricValue(summary.pause_total / summary.elapsed) : std::nullopt;
}

MetricValue count_over_goal(const Summary& summary) {
  return summary.pause_goal ? MetricValue(summary.pauses_over_goal) : std::nullopt;
}

std::string_view key_without_unit(std::string_view key) {
  for (const std::string_view unit : {"_bytes_per_s", "_bytes", "_ms", "_s"}) {
    if (key.ends_with(unit)) return key.substr(0, key.size() - unit.size());
  }
  return key;
}

}  // namespace

std::span<const Metric> all_metrics() {
  using enum MetricUnit;
  using S = Summary;
  static constexpr auto metrics = std::to_array<Metric>({
      field_metric<&S::elapsed, seconds>("elapsed_s", "Elapsed"),
      field_metric<&S::collections, count>("collections", "Collections"),
      field_metric<&S::cycles, count>("cycles", "Concurrent cycles"),
      field_metric<&S::full_gcs, count>("full_gcs", "Full GCs"),
      field_metric<&S::forced_full_gcs, count>("forced_full_gcs", "Full GCs not by System.gc()"),
      field_metric<&S::degenerated_gcs, count>("degenerated_gcs", "Degenerated GCs"),
      field_metric<&S::upgraded_gcs, count>("upgraded_gcs", "Degenerated GCs that ended as full"),
      field_metric<&S::evacuation_failures, count>("evacuation_failures", "Evacuation failures"),
      field_metric<&S::pauses, count>("pauses", "Pauses"),
      field_metric<&S::pause_total, milliseconds>("pause_total_ms", "Pause total"),
      {"pause_share", "Time paused", share, paused_share},
      field_metric<&S::pause_p50, milliseconds>("pause_p50_ms", "Pause p50"),
      field_metric<&S::pause_p90, milliseconds>("pause_p90_ms", "Pause p90"),
      field_metric<&S::pause_p99, milliseconds>("pause_p99_ms", "Pause p99"),
      field_metric<&S::pause_max, milliseconds>("pause_max_ms", "Pause max"),
      field_metric<&S::collection_pause_p90, milliseconds>("collection_pause_p90_ms", "Collection pause p90"),
      field_metric<&S::pause_goal, milliseconds>("pause_goal_ms", "Pause goal"),
      {"pauses_over_goal", "Pauses over the goal", count, count_over_goal},
      field_metric<&S::stalled, milliseconds>("stall_total_ms", "Allocation stalls"),
      field_metric<&S::cycle_time, milliseconds>("cycle_time_ms", "Time in concurrent cycles"),
      field_metric<&S::pause_cpu, milliseconds>("pause_cpu_ms", "GC CPU in pauses"),
      field_metric<&S::concurrent_cpu, milliseconds>("concurrent_cpu_ms", "GC CPU, concurrent"),
      field_metric<&S::gc_cpu_share, share>("gc_cpu_share", "GC share of all CPUs"),
      field_metric<&S::survival_error, share>("survival_error_share", "Survival prediction error"),
      field_metric<&S::allocated, bytes>("allocated_bytes", "Allocated"),
      {"allocation_rate_bytes_per_s", "Allocation rate", bytes_per_second, allocation_rate_of},
      field_metric<&S::promoted, bytes>("promoted_bytes", "Promoted"),
      {"promotion_rate_bytes_per_s", "Promotion rate", bytes_per_second, field_per_second<&S::promoted>},
      field_metric<&S::mean_heap_after, bytes>("heap_after_gc_bytes", "Heap after GC, mean"),
      field_metric<&S::peak_used, bytes>("peak_used_bytes", "Peak used"),
      field_metric<&S::peak_committed, bytes>("peak_committed_bytes", "Peak committed"),
      // New ones go last, because a sweep's journal stores them by position.
      field_metric<&S::stalled_cycles, count>("stalled_cycles", "Cycles with stalls"),
      field_metric<&S::peak_rss, bytes>("peak_rss_bytes", "Peak resident memory"),
      field_metric<&S::latency_p50, milliseconds>("latency_p50_ms", "Request latency p50"),
      field_metric<&S::latency_p99, milliseconds>("latency_p99_ms", "Request latency p99"),
      field_metric<&S::latency_p999, milliseconds>("latency_p999_ms", "Request latency p99.9"),
      field_metric<&S::request_utilisation, share>("request_load_share",
                                                   "Request rate, as a share of capacity"),
      field_metric<&S::throttled, milliseconds>("throttled_ms", "Throttled by the CPU quota"),
  });
  return metrics;
}

const Metric& find_metric(std::string_view name) {
  std::vector<std::string> keys;
  for (const Metric& metric : all_metrics()) {
    if (name == metric.key || name == key_without_unit(metric.key)) return metric;
    keys.emplace_back(metric.key);
  }
  throw InputError(unknown_name("metric", name, keys));
}

std::string human_value(MetricUnit unit, std::optional<double> value) {
  if (!value) return "-";
  switch (unit) {
    case MetricUnit::count:
      return *value < 100 ? human_number(*value) : human_count(std::llround(*value));
    case MetricUnit::milliseconds:
      return human_duration(milliseconds(*value));
    case MetricUnit::seconds:
      return human_duration(seconds(*value));
    case MetricUnit::bytes:
      return human_size(Bytes::rounded(*value));
    case MetricUnit::bytes_per_second:
      return human_rate({*value});
    case MetricUnit::share:
      break;
  }
  return human_share(*value);
}

std::string_view name_of(Outcome outcome) {
  return outcome == Outcome::completed ? "completed" : "out-of-memory";
}

}  // namespace heapcast
