#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "tools/analysis/summary/metrics.hpp"

namespace heapcast {

class TextTable;

/// `outcome`, every metric (null if empty) and `pauses_by_kind`.
nlohmann::ordered_json summary_json(const Summary& summary);
/// Counts and sizes as integers, the others to six decimals, and null for an empty value.
nlohmann::ordered_json json_value(MetricUnit unit, std::optional<double> value);
/// The summary for a terminal.
std::string summary_text(const Summary& summary);
/// Its rows without the outcome, which a real log does not show.
void add_summary_rows(TextTable& table, const Summary& summary);

}  // namespace heapcast
