#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "models/collectors/events.hpp"
#include "models/collectors/g1/state.hpp"

namespace heapcast::g1 {

/// Concurrent marking, with its Remark and Cleanup pauses. It finds what was reachable when it started,
/// and takes everything that came later for live.
class MarkingCycle {
 public:
  MarkingCycle(State& g1, const Jvm& jvm);

  /// Call at the end of a Concurrent Start.
  void start(const PauseRecord& pause, bool undone);
  /// A collection cannot move the survivors while they are being scanned. Lets the wait pass.
  void finish_root_scan();
  /// Call at the end of a Full GC.
  void abort();

 private:
  using Step = void (MarkingCycle::*)();

  void take_snapshot(Bytes promoted);
  void run_phase(const PhaseEvent& step, Duration work, Step next);
  void end_phase();
  void after_delay(Duration predicted_pause, Step next);
  PhaseRecord begin_record(const PhaseEvent& step);
  void end_record(std::optional<PhaseRecord>& phase, bool aborted) const;

  // The steps, in their order.
  void scan_root_regions();
  void mark_from_roots();
  void preclean();
  void await_remark();
  void remark();
  void await_cleanup();
  void cleanup();
  void clear_bitmap();
  void complete();

  /// What was marked in a region, and all that came into it since.
  Bytes live_in(int index) const;
  void free_dead_regions();
  void choose_candidates();
  void end_marking_pause(PauseRecord& pause, Duration cost);
  void end_cycle(CycleOutcome outcome);

  State& g1_;
  WorkerCount worker_count_;
  Bytes candidate_below_;
  bool unloads_classes_;

  std::optional<CycleRecord> cycle_;
  std::optional<PhaseRecord> phase_;
  std::optional<PhaseRecord> mark_;  ///< spans the phases from the roots to Remark
  Step next_ = nullptr;
  EventQueue::Id delay_ = 0;
  int workers_ = 1;
  Duration root_work_;
  Duration mark_work_;
  std::vector<int> selected_;  ///< at Remark, to have their remembered sets rebuilt
};

}  // namespace heapcast::g1
