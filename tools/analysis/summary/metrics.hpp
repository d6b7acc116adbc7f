#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// What a metric's value counts. A share is 1 for the whole.
enum class MetricUnit : std::uint8_t { count, milliseconds, seconds, bytes, bytes_per_second, share };

/// One named figure of a Summary.
struct Metric {
  std::string_view key;  ///< in JSON and CSV; ends in its unit
  std::string_view label;
  MetricUnit unit;
  /// Empty if the run does not show it.
  std::optional<double> (*value)(const Summary&);
};

/// In the order in which they are shown.
std::span<const Metric> all_metrics();
/// By its key, with or without the unit. Throws InputError that names the nearest.
const Metric& find_metric(std::string_view name);
/// Such as "12.3 ms" or "1,204"; "-" for an empty value.
std::string human_value(MetricUnit unit, std::optional<double> value);

/// "completed" or "out-of-memory".
std::string_view name_of(Outcome outcome);

}  // namespace heapcast
