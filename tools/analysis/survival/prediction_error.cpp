#include "tools/analysis/survival/prediction_error.hpp"

#include <algorithm>
#include <cmath>

#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

constexpr double least_survival_change = 1.5;
constexpr std::size_t fewest_pauses_in_phase = 4;
/// A prediction has recovered once it is within this factor of what survives.
constexpr double recovered_within = 1.25;

/// The pauses, split wherever another phase begins.
std::vector<PauseRange> pauses_by_phase(const ShadowRun& run, const StatisticalSpec& spec) {
  std::vector<double> ends;
  for (const WorkloadPhase& phase : spec.phases)
    ends.push_back(phase.duration.real() + (ends.empty() ? 0 : ends.back()));
  const auto phase_at = [&](double progress) {
    double pass = 0;
    const double within = std::modf(progress * spec.repeat, &pass) * ends.back();
    return std::pair(pass, std::upper_bound(ends.begin(), ends.end(), within));
  };
  std::vector<PauseRange> ranges;
  for (std::size_t i = 0; i < run.pauses.size(); ++i) {
    if (i == 0 || phase_at(run.pauses[i].progress) != phase_at(run.pauses[i - 1].progress))
      ranges.push_back({i, i});
    ++ranges.back().end;
  }
  return ranges;
}

double typical_survival(const ShadowRun& run, PauseRange range) {
  std::vector<double> shares;
  for (std::size_t i = range.first; i < range.end; ++i)
    shares.push_back(run.pauses[i].simulated / run.pauses[i].eden);
  return median(shares);
}

bool within_factor(double a, double b, double factor) {
  return a <= b * factor && b <= a * factor;
}

/// The misses until a prediction is near. The first pause does not end them, as it may be right by luck:
/// most of its eden can be from the phase before.
double pauses_to_recover(const ShadowRun& run, std::size_t predictor, PauseRange range) {
  const auto near = [&](std::size_t i) {
    return within_factor(run.pauses[i].predicted[predictor], run.pauses[i].simulated, recovered_within);
  };
  std::size_t recovered = range.first + 1;
  while (recovered < range.end && !near(recovered)) ++recovered;
  return static_cast<double>(recovered - range.first - (near(range.first) ? 1 : 0));
}

}  // namespace

std::vector<PauseRange> phases_of_new_survival(const ShadowRun& run, const WorkloadSpec& workload) {
  const auto* spec = std::get_if<StatisticalSpec>(&workload);
  if (spec == nullptr) return {};
  std::vector<PauseRange> ranges = pauses_by_phase(run, *spec);
  std::erase_if(ranges, [](PauseRange range) { return range.end - range.first < fewest_pauses_in_phase; });
  std::vector<PauseRange> changed;
  for (std::size_t i = 1; i < ranges.size(); ++i) {
    if (!within_factor(typical_survival(run, ranges[i]), typical_survival(run, ranges[i - 1]),
                       least_survival_change))
      changed.push_back(ranges[i]);
  }
  return changed;
}

PredictionError prediction_error(const std::vector<ShadowRun>& runs, std::size_t predictor,
                                 const WorkloadSpec& workload) {
  double pauses = 0;
  double survived = 0;
  double too_much = 0;
  double too_little = 0;
  double pauses_under = 0;
  double survived_under = 0;
  std::vector<double> misses;
  std::vector<double> recoveries;
  for (const ShadowRun& run : runs) {
    for (const ShadowPause& pause : run.pauses) {
      const double miss = pause.predicted[predictor] - pause.simulated;
      ++pauses;
      if (pause.simulated > 0) misses.push_back(std::abs(miss) / pause.simulated);
      survived += pause.simulated;
      (miss < 0 ? too_little : too_much) += std::abs(miss);
      if (miss >= 0) continue;
      ++pauses_under;
      survived_under += pause.simulated;
    }
    for (const PauseRange range : phases_of_new_survival(run, workload))
      recoveries.push_back(pauses_to_recover(run, predictor, range));
  }
  const auto share = [](double part, double whole) { return part == 0 ? 0 : part / whole; };
  return {.bias = share(too_much - too_little, survived),
          .mean_absolute = share(too_much + too_little, survived),
          .median_absolute = median(misses),
          .under_share = share(pauses_under, pauses),
          .under_size = share(too_little, survived_under),
          .recovery_pauses = recoveries.empty() ? std::nullopt : std::optional(mean(recoveries))};
}

}  // namespace heapcast
