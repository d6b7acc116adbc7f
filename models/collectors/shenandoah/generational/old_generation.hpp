#pragma once

#include <string>
#include <vector>

#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "models/collectors/shenandoah/generational/rules.hpp"
#include "models/collectors/shenandoah/runtime.hpp"
#include "sim/heap/generation_marks.hpp"

namespace heapcast::shenandoah {

/// The old generation: its size, and its way from marking through mixed cycles to filling. No time passes
/// here.
class OldGeneration {
 public:
  enum class State : std::uint8_t { idle, marking, evacuating, filling };

  OldGeneration(Runtime& runtime, const Jvm& jvm, const CycleTrigger& young_trigger);

  const GenerationalSettings& settings() const { return settings_; }
  State state() const { return state_; }
  /// As the last collection left them.
  Bytes used() const { return usage_.used; }
  Bytes young_capacity() const { return young_capacity_; }
  /// What the collector takes to be alive in it.
  LiveData live() const;
  Bytes promoted() const { return promoted_; }
  void add_promoted(Bytes bytes) { promoted_ += bytes; }

  /// Why an old cycle starts now, in the log's words; empty if none does.
  std::string reason_to_start() const;
  /// Likewise for a young cycle that only the old generation needs.
  std::string reason_to_expedite() const;
  /// When an old cycle is due at the latest.
  Duration deadline() const;

  void begin_marking();
  /// Of the marking or the filling, in CPU time before noise.
  Duration work_left() const { return work_left_; }
  void advance(double share_of_work_left) { work_left_ = work_left_ * (1 - share_of_work_left); }
  /// What the rest of the marking earns the pacer.
  Bytes credit_left() const;
  /// Frees the dead regions and chooses the candidates. Returns the live data.
  Bytes finish_marking(int id);
  void finish_filling() { state_ = State::idle; }
  Duration filling_work() const;
  /// For a collection of the whole heap, after whose marking comes `adopt_marking`.
  void abandon();
  void adopt_marking(int id, const LiveData& typical);
  void restart_after_full_gc();
  /// For a program in mid-life, whose data so far is old.
  void inherit();

  /// Those that can be evacuated now.
  std::vector<Candidate> candidates() const;
  bool has_candidates() const { return !candidates_.empty(); }
  /// After a young cycle has chosen its collection set. `waiting` is the live data that is due for promotion.
  void note_choice(Bytes waiting);

  /// Rebuilds the free set with room for this cycle's copies, and gives the other spare regions to young.
  void reserve(Bytes for_young, Bytes for_old, bool may_borrow);
  /// Rebuilds it with room for the next cycle's copies, as far as the young generation can spare that.
  void balance(int id);
  /// Gives up to so many spare regions to young once nothing more is copied, and returns how many.
  int hand_back(int regions);
  /// Rebuilds it with the sizes as they are.
  void rebuild();
  void report_sizes(int id, std::string_view collection) const;

 private:
  struct Usage {
    int regions = 0;
    int freed = 0;  ///< trash, which is still the old generation's
    int lowest = no_region;
    Bytes used;  ///< with the ends of humongous objects
    Bytes live;
    Bytes room;
    Bytes young_used;
  };

  Usage measure() const;
  void resize(const Usage& usage, std::int64_t spare, std::optional<Bytes> young_reserve);
  Bytes room_wanted(const Usage& usage) const;
  void find_candidates(int id);
  void leave_evacuating_if_done();
  std::string fragmentation() const;

  Runtime& runtime_;
  const GenerationalSettings settings_;
  const CycleTrigger& young_trigger_;
  GenerationMarks marks_;
  OldGrowthTrigger growth_;
  State state_ = State::idle;
  Usage usage_;
  Bytes young_capacity_;
  LiveData marked_;
  Duration work_left_;
  std::vector<int> candidates_;
  bool is_filled_ = false;
  bool failed_to_grow_ = false;
  bool has_changed_ = false;  ///< by a young cycle, since it was last marked
  Bytes waiting_for_promotion_;
  Bytes promoted_;
  Duration last_end_;
};

}  // namespace heapcast::shenandoah
