#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// What is known of a parameter before a log is seen, or after: a log-normal around the first guess.
struct Belief {
  double factor = 1;  ///< the median
  double sigma = 0;
  double between_runs = 0;  ///< the sigma by which one run of a program differs from another
};
/// By the parameter's name.
using Beliefs = std::map<std::string, Belief, std::less<>>;

/// Another run of the same program.
struct FurtherLog {
  GcLog log;
  std::optional<std::vector<std::string>> flags;
};

/// How a logged JVM was run, as far as the user knows. What is left empty is taken from the log.
struct CalibrationOptions {
  std::optional<std::vector<std::string>> flags;
  std::optional<int> jdk;
  std::optional<int> cpus;
  std::optional<Bytes> memory;
  std::optional<double> busy_cpus;  ///< that the program keeps busy on average
  std::optional<Duration> from;     ///< on the log's clock
  std::optional<Duration> to;
  std::vector<FurtherLog> also;
  int jobs = 1;  ///< the result is the same for any number
  /// Told the share that is done, by one thread at a time.
  std::function<void(double)> progress;
  Beliefs priors;       ///< in place of the built-in ones
  std::string version;  ///< of the JDK, such as "11.0.30"
  /// For a quick answer: of a log whose allocation fills more regions than this, only the end is fitted.
  std::optional<double> most_regions;
  /// Asked between the rounds of the fit, which makes do with what it has once this holds.
  std::function<bool()> out_of_time;
  /// For a caller that runs the fitted scenario anyway, and sees then whether it reproduces the log.
  bool skips_check = false;
};

struct Calibration {
  /// With the logged settings. Its `fit` says how unsure it is, and what was assumed.
  Scenario scenario;
  GcLog log;  ///< the window that was fitted
  Summary logged;
  Summary reproduced;  ///< the scenario's own run
  /// Where flags and log disagree, and where the run does not reproduce the log.
  std::vector<std::string> warnings;
  std::string misfit;      ///< the last of those, if the run does not reproduce the log
  Beliefs parameters;      ///< as fitted
  bool unchecked = false;  ///< `reproduced` is empty, and `misfit` does not tell of that run
};

}  // namespace heapcast
