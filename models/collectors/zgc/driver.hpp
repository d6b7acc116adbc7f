#pragma once

#include <deque>
#include <optional>
#include <string>

#include "models/collectors/zgc/director.hpp"
#include "models/collectors/zgc/generation_cycle.hpp"

namespace heapcast::zgc {

/// Runs the collections that the director, a stall or a request asks for. Without generations, every cycle
/// counts as a major one.
class Driver {
 public:
  Driver(Runtime& runtime, Director director);

  /// What the program may allocate before the director has to see it.
  Bytes until_next_sample() const;
  /// After the program has taken a page.
  void note_allocation();

  /// It starts once those before it have ended. Returns the count of `majors_ended` by which it has too.
  std::int64_t request_major(std::string_view cause);
  std::int64_t majors_ended() const { return majors_ended_; }

  void begin_stall(Bytes request);
  void end_stall() { stall_.reset(); }
  /// Whether a whole major collection, begun during the stall, has ended.
  bool stall_is_hopeless() const {
    return stall_ && stall_->thorough_rounds >= runtime_.settings.traits.rounds_before_error;
  }

 private:
  struct Stall {
    Bytes request;
    bool saw_young_marking = false;
    int thorough_rounds = 0;
  };

  void tick();
  void sample_rate();
  void wake();
  Sample sample() const;
  bool major_runs() const { return major_.has_value(); }
  bool young_may_start() const { return young_.workers() == 0 && !young_is_barred_; }
  void start_waiting();
  CycleRecord begin_cycle(const Order& order);
  void end_cycle(CycleRecord cycle, Bytes used_before, bool major, Bytes live);
  void start_minor(const Order& order);
  void start_major(const Order& order);
  void start_old_part();
  void end_major();
  void adjust_barriers();
  void say(int id, std::string_view tags, const std::string& text) const;

  Runtime& runtime_;
  Director director_;
  GenerationCycle young_;
  GenerationCycle old_;
  AllocationRate rate_;
  Bytes sample_size_;
  Bytes sampled_until_;
  Duration sampled_at_;

  struct Major {
    CycleRecord record;
    Bytes used_before;
    int old_workers;
    bool for_present_stall;
    Bytes young_live;
  };
  std::optional<Major> major_;
  std::deque<std::string> requests_;
  std::int64_t majors_ended_ = 0;
  std::optional<Stall> stall_;
  GenerationCycle::Action waiting_for_minor_;
  bool young_is_barred_ = false;
  int warmups_ = 0;
  int minors_since_major_ = 0;
  Bytes used_after_major_;
};

}  // namespace heapcast::zgc
