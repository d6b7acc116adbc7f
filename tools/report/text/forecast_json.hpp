#pragma once

#include <nlohmann/json.hpp>

#include "tools/analysis/forecast/forecast.hpp"

namespace heapcast {

/// The JVM, the chances of trouble, and every metric with its range.
nlohmann::ordered_json forecast_json(const Forecast& forecast);
/// Null if there is none.
nlohmann::ordered_json estimate_json(MetricUnit unit, const std::optional<Estimate>& estimate);

}  // namespace heapcast
