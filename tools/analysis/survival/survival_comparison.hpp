#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// How far the bytes that a predictor expected to survive eden were from those that did, over all pauses
/// and seeds. Each size is a share of the bytes that survived.
struct PredictionError {
  double bias = 0;  ///< positive if it predicts too much
  double mean_absolute = 0;
  double median_absolute = 0;  ///< of single pauses, and so blind to start-up and changes of phase
  double under_share = 0;      ///< of the pauses
  double under_size = 0;       ///< in those pauses
  /// Mean pauses from a change of phase until it is near again. Empty if survival never changed.
  std::optional<double> recovery_pauses;
};

/// What came of letting a predictor size the young generation. Each is a mean over the seeds.
struct ControlResult {
  double pauses = 0;
  double pauses_over_goal = 0;
  Duration gc_time;  ///< in pauses
  double evacuation_failures = 0;
  double full_gcs = 0;
  int out_of_memory_runs = 0;
};

/// Survival in eden, for pictures.
struct SurvivalCurves {
  std::vector<double> by_age;    ///< the mean rate of a region; age 0 is the one filled last
  std::vector<Bytes> over_time;  ///< at each of `SurvivalComparison::times`
};

struct PredictorResult {
  std::string name;
  PredictionError error;  ///< while it only watched
  SurvivalCurves predicted;
  ControlResult control;
};

/// All bytes that a young pause kept, as far as a GC log tells.
struct KeptAtPause {
  Duration time;
  Bytes eden;
  Bytes kept;
};

/// What `heapcast survival` finds. Whatever runs over time is of the first seed.
struct SurvivalComparison {
  std::string title;
  int seeds = 0;
  Duration pause_goal;
  std::vector<Duration> times;          ///< of the young pauses
  std::vector<Bytes> eden;              ///< that each collected
  std::vector<Duration> phase_changes;  ///< those that changed survival
  SurvivalCurves simulated;
  std::vector<PredictorResult> predictors;
  /// With a real log: what it shows, and the same figure of the simulation.
  std::vector<KeptAtPause> logged_kept;
  std::vector<KeptAtPause> simulated_kept;
};

}  // namespace heapcast
