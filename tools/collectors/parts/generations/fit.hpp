#pragma once

#include <functional>

#include "models/collectors/parts/generations/costs.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"
#include "tools/collectors/parts/generations/history.hpp"

namespace heapcast::generations {

/// What the fit needs to know of the collector.
struct FitAids {
  OwnCosts costs;  ///< in the logged JDK
  DeadSpaceBound most_dead_space;
  std::function<void(fit::History&)> add_thresholds = [](fit::History&) {};
  bool logs_ages = false;
};

/// The first guess. It fits the shared costs, so that the collector's own factors on them can stay, and
/// returns the factor on its cost of walking the heap.
double fit_generations(const CalibrationOptions& options, const FitAids& aids, Calibration& calibration);

}  // namespace heapcast::generations
