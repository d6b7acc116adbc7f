#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/collectors/parts/fit/calibration.hpp"
#include "tools/collectors/parts/fit/observations.hpp"

namespace heapcast::fit {

/// One logged run that a fit has to explain.
struct Target {
  Scenario first_guess;  ///< with this run's JVM
  Bytes volume;          ///< of allocation, up to which the run is compared
  Observations real;
};

/// Offsets are logarithms of factors on the first guess, by the index of the parameter.
struct Posterior {
  std::vector<double> best;
  std::vector<double> sigma;
  /// Plausible further runs of the program, as offsets from `best`. Each pair errs in opposite directions.
  std::vector<std::vector<double>> members;
  /// By how much the further runs differ from the first, as a sigma; empty without any.
  std::vector<double> between_runs;
  /// By target: how far its figures still lie off.
  std::vector<std::vector<double>> misses;
};

/// An iterated ensemble smoother. A member for each parameter shows, on the beginning of each run, how the
/// figures follow it. Gauss-Newton steps then move all parameters at once, and are checked on the whole runs.
/// `priors` has an entry for each parameter; one with a sigma of 0 stays at its median.
Posterior smooth(std::span<const Target> targets, std::span<const Belief> priors, int jobs,
                 const std::function<void(double)>& progress, const std::function<bool()>& out_of_time = {});

}  // namespace heapcast::fit
