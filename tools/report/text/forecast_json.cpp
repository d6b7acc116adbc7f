#include "tools/report/text/forecast_json.hpp"

#include "models/collectors/registry.hpp"
#include "tools/report/text/summary_text.hpp"

namespace heapcast {

nlohmann::ordered_json estimate_json(MetricUnit unit, const std::optional<Estimate>& estimate) {
  if (!estimate) return nullptr;
  return {{"value", json_value(unit, estimate->value)},
          {"low", json_value(unit, estimate->low)},
          {"high", json_value(unit, estimate->high)}};
}

nlohmann::ordered_json forecast_json(const Forecast& forecast) {
  const JvmLaunch& launch = forecast.scenario.jvm;
  nlohmann::ordered_json json{
      {"jdk", launch.jdk},
      {"collector", model_of(Jvm(launch)).name},
      {"flags", launch.flags},
      {"outcome",
       name_of(forecast.chance(runs_out_of_memory) > 0.5 ? Outcome::out_of_memory : Outcome::completed)},
      {"draws", forecast.draws.size()},
      {"drawn_share", json_value(MetricUnit::share, forecast.part ? forecast.part->share() : 1)},
      {"out_of_memory_share", json_value(MetricUnit::share, forecast.chance(runs_out_of_memory))},
      {"stall_share", json_value(MetricUnit::share, forecast.chance(stalls_allocation))},
      {"full_gc_share", json_value(MetricUnit::share, forecast.chance(needs_full_gc))},
      {"evacuation_failure_share", json_value(MetricUnit::share, forecast.chance(fails_evacuation))}};
  for (const Metric& metric : all_metrics())
    json[std::string(metric.key)] = estimate_json(metric.unit, forecast.estimate(metric));
  return json;
}

}  // namespace heapcast
