#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/gclog/gc_log.hpp"
#include "tools/report/summary.hpp"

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

/// The release that wrote the log, or the likeliest one where it does not say.
int logged_jdk(const GcLog& log);

/// The part of a log between `from` and `to`. Throws InputError if that is nothing.
GcLog window_of(const GcLog& whole, const CalibrationOptions& options);

/// Fits a statistical workload and the machine's costs to a log. Throws InputError if the log is too short
/// or has no clock.
Calibration calibrate(const GcLog& log, const CalibrationOptions& options = {});

}  // namespace heapcast
