#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// How a logged JVM was run, as far as the user knows. What is left empty is taken from the log.
struct CalibrationOptions {
  std::optional<std::vector<std::string>> flags;
  std::optional<int> jdk;
  std::optional<int> cpus;
  std::optional<Bytes> memory;
  std::optional<double> busy_cpus;  ///< that the program keeps busy on average
  std::optional<Duration> from;     ///< on the log's clock
  std::optional<Duration> to;
};

struct Calibration {
  /// With the logged settings. Its `fit` says how unsure it is, and what was assumed.
  Scenario scenario;
  GcLog log;  ///< the window that was fitted
  Summary logged;
  Summary reproduced;  ///< the scenario's own run
  /// Where flags and log disagree, and where the run does not reproduce the log.
  std::vector<std::string> warnings;
  std::string misfit;  ///< the last of those, if the run does not reproduce the log
};

}  // namespace heapcast
