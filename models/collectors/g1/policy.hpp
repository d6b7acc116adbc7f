#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "models/collectors/g1/heap_sizing.hpp"
#include "models/collectors/g1/marking_trigger.hpp"
#include "models/collectors/g1/mmu_tracker.hpp"
#include "models/collectors/g1/old_candidates.hpp"
#include "models/collectors/g1/old_growth_tracker.hpp"
#include "models/collectors/g1/phases.hpp"
#include "models/collectors/g1/regions.hpp"
#include "models/collectors/g1/tenuring.hpp"
#include "models/collectors/g1/young_sizing.hpp"
#include "models/registry.hpp"

namespace heapcast::g1 {

/// What G1 decides and expects at the start of a young pause.
struct YoungPlan {
  SurvivorPlan survivors;
  OldSelection old;
  Duration predicted;
  Bytes predicted_survivors;
};

/// What a young pause tells the policy when it ends.
struct YoungOutcome {
  PauseMeasurement measurement;
  Duration predicted;
  Bytes promoted;  ///< old buffers handed out, and whole young regions that failed
  bool periodic = false;
  bool undone = false;
};

/// Everything that G1 believes, and the heuristics that decide from it, in HotSpot's order. It sees the
/// counts of regions, never what is alive in them.
class Policy {
 public:
  Policy(const Jvm& jvm, const Scenario& scenario, const Registry& registry, const Regions& regions);

  Phases& phases() { return phases_; }
  OldCandidates& candidates() { return candidates_; }
  HeapSizing& heap_sizing() { return *heap_sizing_; }
  const PauseModel& model() const { return model_; }
  SurvivorPredictor& eden_rates() { return *eden_rates_; }
  SurvivorPredictor& survivor_rates() { return *survivor_rates_; }
  const YoungTarget& young_target() const { return young_target_; }
  Duration goal() const { return goal_; }
  bool adaptive() const { return adaptive_; }

  Bytes marking_threshold() const;
  bool needs_marking(Bytes request) const;
  /// How long a Remark or Cleanup of this length must wait.
  Duration delay_for(Duration now, Duration pause) const;
  /// Whether to collect now, because survivors might not fit once `eden` regions are full and `taken`
  /// more regions are in use.
  bool needs_preventive_pause(int eden, int taken) const;

  YoungPlan plan_young_pause(PauseKind kind, const Cards& cards);
  /// The rates are by region age. Call once the new survivors are in place.
  void observe_survival(PauseKind kind, std::span<const double> eden, std::span<const double> survivors,
                        const AgeTable& ages);
  void end_young_pause(const PauseRecord& pause, const YoungOutcome& outcome);
  void end_marking_pause(const PauseRecord& pause);
  void end_full_gc(const PauseRecord& pause);
  void note_humongous_in_pause(Bytes regions) { old_growth_.note_humongous_in_pause(regions); }

  /// For a JVM that is taken up in mid-run: each predictor takes its first sample for a long past too.
  void assume_long_past();

  /// Sizes the young generation from the regions as they stand. The end of a collection does so by itself.
  void begin_mutator_period(Duration now);
  /// Between pauses, with the cards as they stand.
  void revise_young_target(Duration now, const Cards& cards);
  /// False if no count of cards that is likely could change the target.
  bool revision_matters() const;

 private:
  /// How often the next sample of each kind counts.
  struct SampleWeights {
    int eden = 1;
    int survivors = 1;
    int costs = 1;
    int marking = 1;
  };

  EdenForecast forecast() const;
  double survivors_ms() const;
  void update_young_target(Duration now, const Cards& cards);
  void request_marking_if_needed();

  const Regions& regions_;
  const JdkTraits& traits_;
  Duration goal_;
  bool adaptive_;
  bool preventive_;
  PauseModel model_;
  MmuTracker mmu_;
  Phases phases_;
  OldGrowthTracker old_growth_;
  OldCandidates candidates_;
  std::unique_ptr<SurvivorPredictor> eden_rates_;
  std::unique_ptr<SurvivorPredictor> survivor_rates_;
  std::unique_ptr<YoungSizing> young_sizing_;
  std::unique_ptr<TenuringRule> tenuring_;
  std::unique_ptr<MarkingTrigger> marking_trigger_;
  std::unique_ptr<HeapSizing> heap_sizing_;

  YoungTarget young_target_;
  AgeTable ages_{};
  SampleWeights weights_;
  int free_at_last_pause_ = 0;
  Bytes expected_of_survivors_;
  Duration mutator_start_;  ///< moved on by Remark and Cleanup, which are not the program's time
};

}  // namespace heapcast::g1
