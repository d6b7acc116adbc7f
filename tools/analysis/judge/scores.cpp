#include "tools/analysis/judge/scores.hpp"

#include <algorithm>

#include "tools/analysis/forecast/forecast.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

using CriterionValue = std::optional<double>;

constexpr std::array criteria{
    Criterion{"survival_error_share", "Survival error", MetricUnit::share,
              [](const Summary& run) { return run.survival_error; }},
    Criterion{"pauses_over_goal", "Missed goals", MetricUnit::count,
              [](const Summary& run) {
                return run.pause_goal ? CriterionValue(run.pauses_over_goal) : std::nullopt;
              }},
    // So that a rule cannot win unseen by missing the goal less often and by more.
    Criterion{"pause_p99_ms", "Pause p99", MetricUnit::milliseconds,
              [](const Summary& run) { return CriterionValue(to_ms(run.pause_p99)); }},
    Criterion{"pause_total_ms", "Time paused", MetricUnit::milliseconds,
              [](const Summary& run) { return CriterionValue(to_ms(run.pause_total)); }},
    Criterion{"gc_cpu_ms", "GC CPU", MetricUnit::milliseconds,
              [](const Summary& run) {
                return CriterionValue(
                    to_ms(run.pause_cpu.value_or(Duration()) + run.concurrent_cpu.value_or(Duration())));
              }},
    Criterion{"peak_rss_bytes", "Footprint", MetricUnit::bytes,
              [](const Summary& run) {
                return run.peak_rss ? CriterionValue(run.peak_rss->real()) : std::nullopt;
              }},
};

RelativeChange mean_change(const std::vector<double>& changes) {
  RelativeChange change{mean(changes)};
  if (changes.size() < 2) return change;
  const double margin = margin_of_mean(changes, shown_confidence);
  change.range = {std::max(-1.0, change.value - margin), change.value + margin};
  return change;
}

/// Differences are taken seed by seed, since the same seed gives both runs the same bursts.
std::optional<RelativeChange> change_in(const Criterion& criterion,
                                        const std::vector<std::vector<RunPair>>& by_seed) {
  std::vector<double> own;
  std::vector<double> differences;
  for (const std::vector<RunPair>& pairs : by_seed) {
    own.push_back(0);
    differences.push_back(0);
    for (const RunPair& pair : pairs) {
      const CriterionValue before = criterion.value(*pair.hotspot);
      const CriterionValue after = criterion.value(*pair.rule);
      if (!before || !after || runs_out_of_memory(*pair.hotspot) || runs_out_of_memory(*pair.rule)) continue;
      own.back() += *before;
      differences.back() += *after - *before;
    }
  }
  const double base = mean(own);
  if (base <= 0) return std::nullopt;
  for (double& difference : differences) difference /= base;
  return mean_change(differences);
}

}  // namespace

std::span<const Criterion> all_criteria() {
  return criteria;
}

RuleScore score_program(const std::string& program, const std::vector<std::vector<RunPair>>& by_seed) {
  RuleScore score{program};
  for (const Criterion& criterion : criteria) score.changes.push_back(change_in(criterion, by_seed));
  for (const std::vector<RunPair>& pairs : by_seed) {
    for (const RunPair& pair : pairs) {
      ++score.runs;
      score.runs_in_trouble += is_in_trouble(*pair.rule) ? 1 : 0;
      score.hotspot_runs_in_trouble += is_in_trouble(*pair.hotspot) ? 1 : 0;
    }
  }
  return score;
}

RuleScore score_overall(std::span<const RuleScore> programs) {
  RuleScore overall{"Overall"};
  for (std::size_t criterion = 0; criterion < criteria.size(); ++criterion) {
    std::vector<double> changes;
    for (const RuleScore& program : programs) {
      if (const auto& change = program.changes[criterion]) changes.push_back(change->value);
    }
    overall.changes.push_back(changes.empty() ? std::nullopt : std::optional(mean_change(changes)));
  }
  if (programs.size() == 1) overall.changes = programs.front().changes;
  for (const RuleScore& program : programs) {
    overall.runs += program.runs;
    overall.runs_in_trouble += program.runs_in_trouble;
    overall.hotspot_runs_in_trouble += program.hotspot_runs_in_trouble;
  }
  return overall;
}

}  // namespace heapcast
