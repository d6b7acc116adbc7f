#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "models/collectors/shenandoah/concurrent_cycle.hpp"
#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "models/collectors/shenandoah/stop_the_world.hpp"
#include "models/collectors/shenandoah/uncommit.hpp"

namespace heapcast::shenandoah {

/// The control thread: it polls the trigger between collections, and runs one collection at a time.
class Control {
 public:
  Control(Runtime& runtime, const Jvm& jvm, std::unique_ptr<CycleTrigger> trigger);

  ConcurrentCycle& cycle() { return cycle_; }
  Collection& collection() const { return *collection_; }
  /// What the program can allocate before the trigger wants another look.
  Bytes room() const { return poll_at_allocated_ - runtime_.free.allocated(); }
  /// Call after every allocation.
  void notice_allocation() {
    if (!room().positive()) poll_soon();
  }
  void notice_inheritance();
  void notice_metaspace_pressure();
  void notice_pacing(Duration stall, double threads) {
    paced_ += stall;
    paced_in_all_ += stall * threads;
  }

  /// Blocks the program and collects in a pause. `what` is the failed request, in the log's words.
  PauseOutcome handle_failure(std::string_view what, Bytes size);
  /// A caller that `waits` is blocked until a collection that began after its request has ended.
  void request(std::string_view cause, bool by_user, bool waits);

  /// Degenerated and full collections in a row that left next to nothing free.
  int futile_collections() const { return futile_collections_; }

 private:
  struct Request {
    std::string cause;
    bool by_user = false;
  };

  void poll_soon();
  void poll_at(Duration time);
  void poll();
  bool attend_to_old();
  void resume_old_work();
  void interrupt_old_work(std::string_view in_favour_of);
  void start_cycle(Scope scope, Verdict verdict);
  void end_cycle(const CycleRecord& cycle);
  void choose_scope(Scope scope);
  std::string other_reason_to_start() const;
  void wait_for_cycle(const ProgramWait& wait);
  void serve(const Request& request);
  void begin_collection(std::string_view trigger, std::string_view detail, const Request* request);
  void end_collection(const CollectionResult& result);
  void report_end();
  PauseOutcome cancel_and_collect(bool fully = false);
  void end_pause(const PauseOutcome& outcome);

  Runtime& runtime_;
  std::unique_ptr<CycleTrigger> trigger_;
  std::unique_ptr<Collection> collection_;
  OldGeneration* old_ = collection_->old();  ///< null without generations
  ConcurrentCycle cycle_;
  Uncommitter uncommitter_;

  EventQueue::Id poll_timer_ = 0;
  Duration awake_at_;  ///< it wakes a whole number of poll intervals after this
  Bytes poll_at_allocated_ = Bytes::unlimited();
  Bytes allocated_at_start_;
  Duration last_end_;
  Duration last_report_;
  Duration paced_;         ///< since the last report
  Duration paced_in_all_;  ///< the same, summed over threads
  bool metaspace_pressure_ = false;
  std::optional<Request> pending_;
  bool serving_user_ = false;
  std::int64_t degenerations_in_a_row_ = 0;
  int futile_collections_ = 0;
  Duration old_work_since_;
};

}  // namespace heapcast::shenandoah
