#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "models/collectors/events.hpp"
#include "models/collectors/shenandoah/collection.hpp"

namespace heapcast::shenandoah {

/// Where a cycle was cancelled, and so where a degenerated collection takes it up.
struct Interruption {
  enum class Point : std::uint8_t { outside, roots, marking, evacuation, updating };
  Point point = Point::outside;
  double share_left = 1;  ///< of the marking or updating
};

/// Takes a collection through its concurrent phases and the short pauses between them.
class ConcurrentCycle {
 public:
  struct Callbacks {
    std::function<void(const CycleRecord&)> on_completion;
    std::function<void()> on_failed_copy;  ///< must cancel the cycle
  };

  ConcurrentCycle(Runtime& runtime, Collection& collection, Callbacks callbacks);

  /// A cycle of the runtime's scope.
  void start(std::string trigger);
  /// Old marking shares the GC(n) of the young cycle that began it.
  void start_as(int id, std::string trigger);
  bool running() const { return running_; }
  /// False once all that is left is clearing up.
  bool can_be_cancelled() const;
  Interruption cancel();
  /// Work on the old generation gives way to other collections, and is taken up again later.
  bool can_be_interrupted() const;
  void interrupt() { stop(CycleOutcome::abbreviated); }

  /// Brings the copies and the pacer's budget up to the present. A failed copy is reported from here too.
  void catch_up();
  /// How long the present phase needs, with the machine to itself, to earn the pacer this much.
  Duration time_to_earn(Bytes credit) const;

 private:
  enum class Step : std::uint8_t;
  struct Task {
    PhaseEvent event;
    Duration work;
    bool parallel = false;
    Bytes credit;  ///< for the pacer, earned evenly
  };

  Step step() const { return plan_[next_]; }
  void run_steps();
  bool run_pause(Step step);
  Task task_for(Step step);
  void start_phase(const Task& task);
  void finish_phase();
  void end_phase(bool aborted);
  double progress() const;

  void init_mark();
  void final_mark(PauseRecord& pause);
  void final_mark_old();
  void plan_marking();
  void plan_after_marking();
  void hand_back_reserves();
  void stop(CycleOutcome outcome);
  void report_live_data(PauseRecord& pause) const;
  void init_updating();
  void enter(Activity::Phase phase);
  void end(CycleOutcome outcome);

  Runtime& runtime_;
  Collection& collection_;
  Callbacks callbacks_;
  bool running_ = false;
  std::vector<Step> plan_;
  std::size_t next_ = 0;
  CycleRecord cycle_;
  int workers_ = 1;
  Bytes expected_live_;
  Bytes used_at_start_;
  Bytes used_outside_set_;  ///< at Final Mark
  Interruption::Point point_ = Interruption::Point::outside;
  bool committed_to_end_ = false;

  PhaseRecord phase_;
  Duration phase_work_;
  Bytes phase_credit_;
  Bytes credited_;
  double copyable_share_ = 1;  ///< of the collection set, for which there was room when copying began
};

}  // namespace heapcast::shenandoah
