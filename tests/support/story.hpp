#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "models/jvm/flag_words.hpp"
#include "models/simulate.hpp"

namespace heapcast::testing {

/// All that happened in a run.
struct RunStory : Observer {
  Interests interests() const override { return {.sites = true}; }
  void on_pause(const PauseRecord& pause) override { pauses.push_back(pause); }
  void on_cycle(const CycleRecord& cycle) override { cycles.push_back(cycle); }

  std::ptrdiff_t count(PauseKind kind) const { return std::ranges::count(pauses, kind, &PauseRecord::kind); }
  std::ptrdiff_t count(std::string_view cause) const {
    return std::ranges::count(pauses, cause, &PauseRecord::cause);
  }
  std::ptrdiff_t count(CycleOutcome outcome) const {
    return std::ranges::count(cycles, outcome, &CycleRecord::outcome);
  }

  std::vector<PauseRecord> pauses;
  std::vector<CycleRecord> cycles;
  RunEnd end;
};

/// With the invariants checked after every pause.
inline RunStory story_of(const Scenario& scenario) {
  RunStory story;
  story.end = simulate(scenario, {&story}, {.check_invariants = true});
  return story;
}

inline RunStory story_of(WorkloadSpec workload, const std::string& flags, int jdk = 21) {
  return story_of({.jvm = {.jdk = jdk, .flags = split_flags(flags)}, .workload = std::move(workload)});
}

/// 100 MiB/s for this long.
inline StatisticalSpec steady_program(double time_in_seconds, std::vector<Population> populations = {}) {
  return {.populations = std::move(populations),
          .phases = {{.duration = seconds(time_in_seconds), .allocation_rate = {mib(100).real()}}}};
}

}  // namespace heapcast::testing
