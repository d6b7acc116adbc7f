#pragma once

#include <memory>

#include "models/collectors/parts/generations/generations.hpp"
#include "models/predictors/survivor_predictor.hpp"
#include "sim/workers/scan_states.hpp"

namespace heapcast::generations {

struct ScavengePlan {
  int workers = 1;
  int tenuring_threshold = 0;
  /// Of each worker; without, objects go straight to their space.
  Bytes survivor_plab;
  Bytes old_plab;
};

struct Scavenged {
  Bytes survived;  ///< what the survivor space holds, waste included
  Bytes promoted;  ///< likewise, what the old generation grew by
  bool overflowed = false;
  bool failed = false;  ///< the old generation was full, so nothing is freed
  AgeTable ages{};
};

/// The copying of a young pause, and its time.
class Scavenger {
 public:
  Scavenger(Generations& heap, const Jvm& jvm, const Scenario& scenario, const Registry& registry);

  /// Swaps the survivor spaces unless it fails. The caller ends the pause.
  Scavenged run(PauseRecord& pause, const ScavengePlan& plan);
  /// How much more of a full eden the scenario's predictor expects to survive than HotSpot's average does.
  Bytes predicted_excess() const;

 private:
  void free_sources(const std::vector<int>& regions, bool failed);
  void learn(const PauseRecord& pause, const ScanState& totals, int eden_regions);

  Generations& heap_;
  bool eager_states_;
  bool overflowed_ = false;
  /// Null unless a scenario chooses one, or an observer asks what it expects.
  std::unique_ptr<SurvivorPredictor> predictor_;
  std::unique_ptr<SurvivorPredictor> usual_predictor_;
};

}  // namespace heapcast::generations
