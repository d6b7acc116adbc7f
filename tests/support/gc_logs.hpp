#pragma once

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <string>
#include <vector>

#include "support/program.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {

/// `name` is such as "g1-jdk21".
inline std::string recorded_log_path(const std::string& name) {
  return HEAPCAST_SOURCE_DIR "/tests/recorded/" + name + ".log.gz";
}
inline std::string recorded_log_text(const std::string& name) {
  return read_text_file(recorded_log_path(name), mib(1));
}

/// Reads each text as a file of its own.
inline std::vector<GcLog> runs_in(const std::vector<std::string>& texts, const LogLimits& limits = {}) {
  const Sandbox sandbox;
  std::vector<std::string> paths;
  for (const std::string& text : texts) {
    const std::string name = fmt::format("gc.log.{}", paths.size());
    sandbox.write(name, text);
    paths.push_back(sandbox.path(name));
  }
  return read_gc_runs(paths, limits);
}

inline GcLog only_run_in(const std::vector<std::string>& texts) {
  const std::vector<GcLog> runs = runs_in(texts);
  REQUIRE(runs.size() == 1);
  return runs.front();
}

/// What no way of saving a log may change.
inline std::string essence_of(const GcLog& log) {
  std::string text = fmt::format("{} phases, {} cycles, {} unknown, JDK {}\n", log.phases.size(),
                                 log.cycles.size(), log.unknown_lines.count, log.header.jdk.value_or(0));
  for (const PauseRecord& pause : log.pauses) {
    text += fmt::format("{} {} {} {} {} {}\n", pause.id, name_of(pause.kind), pause.cause,
                        pause.duration.count(), pause.heap.value_or(HeapUsage()).used.after.count(),
                        pause.regions.value_or(RegionCounts()).old.after);
  }
  return text;
}

/// Passes every line through `change`, which also supplies its line end.
template <class Change>
std::string with_each_line(const std::string& text, Change change) {
  std::string changed;
  for (const std::string& line : split(text, '\n')) {
    if (!line.empty()) changed += change(line);
  }
  return changed;
}

}  // namespace heapcast::testing
