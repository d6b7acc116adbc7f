#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/report/summary.hpp"

namespace heapcast {

class TextTable;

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

/// `outcome`, every metric (null if empty) and `pauses_by_kind`.
nlohmann::ordered_json summary_json(const Summary& summary);
/// Counts and sizes as integers, the others to six decimals, and null for an empty value.
nlohmann::ordered_json json_value(MetricUnit unit, std::optional<double> value);
/// The summary for a terminal.
std::string summary_text(const Summary& summary);
/// Its rows without the outcome, which a real log does not show.
void add_summary_rows(TextTable& table, const Summary& summary);

}  // namespace heapcast
