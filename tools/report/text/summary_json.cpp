#include <nlohmann/json.hpp>

#include <cmath>

#include "tools/analysis/summary/metrics.hpp"
#include "tools/report/text/summary_text.hpp"

namespace heapcast {

nlohmann::ordered_json json_value(MetricUnit unit, std::optional<double> value) {
  if (!value) return nullptr;
  const bool whole = unit == MetricUnit::bytes || unit == MetricUnit::bytes_per_second ||
                     (unit == MetricUnit::count && *value == std::round(*value));
  if (whole) return std::llround(*value);
  return std::round(*value * 1e6) / 1e6;
}

nlohmann::ordered_json summary_json(const Summary& summary) {
  nlohmann::ordered_json json;
  json["outcome"] = name_of(summary.outcome);
  for (const Metric& metric : all_metrics()) {
    json[std::string(metric.key)] = json_value(metric.unit, metric.value(summary));
  }
  auto& by_kind = json["pauses_by_kind"];
  for (int i = 0; i < pause_kind_count; ++i) {
    const auto kind = static_cast<PauseKind>(i);
    by_kind[std::string(name_of(kind))] = summary.count(kind);
  }
  return json;
}

}  // namespace heapcast
