#include "tools/collectors/g1/fit/flag_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// A flag that the log does not state must cut the misfit by this much (a guess).
constexpr double least_gain = 5;

struct UnloggedFlag {
  std::string_view name;
  std::vector<std::string> values;
  std::string_view otherwise = "the default";  ///< what stands if no value fits better
};

/// A heap that grew may have had any limit above the most that it reached.
std::vector<std::string> larger_heaps(const Calibration& calibration) {
  const Jvm jvm(calibration.scenario.jvm);
  const Bytes most = jvm.size("MaxHeapSize");
  const Bytes initial = jvm.size("InitialHeapSize");
  if (calibration.log.header.max_heap || initial == most) return {};
  constexpr int default_ratio = 16;  // of HotSpot's default limit to its initial size
  return {format_size(std::max(initial * default_ratio, most * 3 / 2)), format_size(most * 2),
          format_size(most * 4)};
}

/// A goal sizes eden only where pauses come near it.
std::vector<std::string> plausible_pause_goals(const GcLog& log) {
  constexpr double default_goal_ms = 200;
  constexpr double near_share = 0.4;  // a guess
  std::vector<double> pauses;
  for (const PauseRecord& pause : log.pauses) {
    if (is_young(pause.kind)) pauses.push_back(to_ms(pause.duration));
  }
  const double long_pause_ms = quantile(pauses, 0.9);
  std::vector<std::string> goals;
  for (const double goal : {500, 100, 50, 20, 10, 5}) {
    if (long_pause_ms >= near_share * std::min(goal, default_goal_ms) &&
        (goal >= default_goal_ms || long_pause_ms * near_share <= goal))
      goals.push_back(format_number(goal));
  }
  return goals;
}

}  // namespace

void search_unlogged_flags(Calibration& calibration) {
  const std::vector<UnloggedFlag> choices{
      {"Xmx", larger_heaps(calibration), "the smallest heap that the log allows"},
      {"G1UseAdaptiveIHOP", {"false"}},
      {"MaxGCPauseMillis", plausible_pause_goals(calibration.log)},
  };
  Scenario& scenario = calibration.scenario;
  double best = misfit(scenario, calibration.log);
  for (const auto& [name, values, otherwise] : choices) {
    const std::vector<std::string> base = scenario.jvm.flags;
    std::vector<std::string> chosen;
    for (const std::string& value : values) {
      if (best <= 2 * least_gain) break;
      scenario.jvm.flags = add_flags(base, flag_word(name, value));
      const double found = misfit(scenario, calibration.log);
      if (found > best - least_gain) continue;
      best = found;
      chosen = flag_word(name, value);
    }
    scenario.jvm.flags = add_flags(base, chosen);
    if (chosen.empty()) continue;
    if (name != "Xmx") scenario.fit.guessed_flags.push_back(chosen.back());  // advice always states the heap
    scenario.fit.notes.push_back(fmt::format(
        "heapcast assumes that the JVM ran with {}, because that reproduces the log better than {}.",
        chosen.back(), otherwise));
  }
}

}  // namespace heapcast::fit
