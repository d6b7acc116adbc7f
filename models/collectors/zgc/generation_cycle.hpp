#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "models/collectors/parts/cohort_watch.hpp"
#include "models/collectors/zgc/events.hpp"
#include "models/collectors/zgc/relocation.hpp"
#include "models/collectors/zgc/statistics.hpp"

namespace heapcast::zgc {

/// The phases of the collections of one generation, or of the whole heap, one collection at a time.
class GenerationCycle {
 public:
  using Action = std::function<void()>;
  struct Plan {
    int id = 0;
    std::string_view prefix;  ///< of its lines in the log
    int workers = 1;
    bool promotes_all = false;
    bool sampled = true;  ///< for the director's estimates
    Action in_first_pause;
    /// Calls back once the roots may be remapped, and `after_last_pause` follows.
    std::function<void(Action)> before_remapping;
    Action after_last_pause;
    Action on_done;
  };

  GenerationCycle(Runtime& runtime, Generation generation) : runtime_(runtime), generation_(generation) {}

  /// For the old generation, whose marking starts in a pause of the young one.
  void take_snapshot();
  void start(Plan plan);
  /// Zero unless it runs.
  int workers() const { return running_ ? plan_.workers : 0; }
  void set_workers(int workers);

  const CycleHistory& history() const { return history_; }
  /// What the latest marking found.
  Bytes live() const { return live_; }

 private:
  bool is_old() const { return generation_ == Generation::old; }
  bool is_young_alone() const { return runtime_.settings.generational && !is_old(); }
  void note_sizes(std::size_t column);
  void pause(const PauseEvent& event, const Action& work = {});
  void begin_phase(const PhaseEvent& event);
  void end_phase(std::optional<Bytes> reclaimed = std::nullopt);
  void work(Duration cpu, bool shared, Action then);
  void count_worker_time();
  void set_activity(Activity::Phase phase);

  void mark();
  void end_marking();
  void select();
  int choose_threshold();
  void remap();
  void start_relocating();
  void relocate(int step, Duration cpu);
  void finish();

  Runtime& runtime_;
  Generation generation_;
  Plan plan_;
  bool running_ = false;
  std::optional<Relocation> relocation_;
  PhaseRecord phase_;
  CohortWatch cohorts_{runtime_.sim};
  JobId shared_job_ = JobId::none;
  Duration start_;
  Duration counted_until_;
  Duration in_tasks_;
  Duration worker_time_;
  Bytes handed_out_before_;
  double cards_ = 0;
  Bytes live_;
  CycleHistory history_;
};

}  // namespace heapcast::zgc
