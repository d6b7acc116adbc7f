#pragma once

#include <optional>
#include <vector>

#include "tools/analysis/forecast/busiest_part.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast {

/// A predicted figure. The range is meant to hold the real one at least four times in five.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// What a scenario will do, over what its fit leaves open.
struct Forecast {
  Scenario scenario;
  Recording best;              ///< the run of the best fit
  std::vector<Summary> draws;  ///< the first is the best fit's
  /// How far the settings lie from those that were fitted: 0 for the same, 1 for twice or half the
  /// collections.
  double distance = 0;
  std::optional<ProgramPart> part{};  ///< of a long program: all that the other draws have run

  /// What was run for one of `draws`.
  Scenario scenario_of(int draw) const;
  /// From the draws that complete; empty if most do not, or if runs do not show the metric.
  std::optional<Estimate> estimate(const Metric& metric) const;
  /// The share of draws for which this holds.
  double chance(bool (*happens)(const Summary&)) const;
};

struct ForecastRequest {
  Scenario scenario;
  int most_draws = 33;
  double regions = 2.4e6;  ///< that its draws fill together, or twice that for a very long program
};

/// Long scenarios get fewer draws, but never fewer than a range needs, and then shorter ones.
std::vector<Forecast> make_forecasts(std::vector<ForecastRequest> requests, int jobs);
Forecast make_forecast(const Scenario& scenario, int jobs);
Forecast make_forecast(const Scenario& scenario, int jobs, int most_draws);
/// For `Forecast::distance`.
double distance_between(const Summary& fitted, const Forecast& forecast, bool same_collector);

bool runs_out_of_memory(const Summary& summary);
/// A Full or degenerated collection that the program did not ask for.
bool needs_full_gc(const Summary& summary);
bool stalls_allocation(const Summary& summary);
bool fails_evacuation(const Summary& summary);
/// Out of memory, a Full GC that was needed, or a stall.
bool is_in_trouble(const Summary& summary);

/// The figures that whatif and validate show, for runs under these collectors.
std::vector<const Metric*> headline_metrics(const std::vector<CollectorKind>& collectors);
/// Those, with the resident size, and with latency and throttling where either scenario has them.
std::vector<const Metric*> headline_metrics(const Scenario& before, const Scenario& after);

}  // namespace heapcast
