#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/records.hpp"

namespace heapcast::g1 {

/// Where G1 stands in its round from young-only pauses, through marking, to mixed pauses and back.
class Phases {
 public:
  /// The kind of the young pause that starts now. `insist` abandons mixed pauses to start marking.
  PauseKind begin_young_pause(bool insist);
  void end_young_pause(const PauseRecord& pause, bool candidates_remain);
  void note_other_pause(Duration length) { paused_since_marking_began_ += length; }
  void end_cleanup(bool found_candidates);
  void end_cycle() { cycle_running_ = false; }
  /// After a Full GC, or a Concurrent Start that is undone.
  void abandon_marking();

  /// The request stays until a Concurrent Start honours it.
  void set_marking_requested(bool requested) { marking_requested_ = requested; }
  bool may_start_marking() const { return stage_ == Stage::young_only && !cycle_running_; }
  /// Until the last concurrent step has ended, which is after Cleanup.
  bool cycle_running() const { return cycle_running_; }
  /// From the end of a Concurrent Start to Cleanup.
  bool marking() const { return marking_; }
  bool mixed() const { return stage_ == Stage::mixed; }

  void discard_marking_time() { marking_began_.reset(); }
  /// Once per cycle, after its first mixed pause: the program's time from the Concurrent Start to that pause.
  std::optional<Duration> take_marking_time();

 private:
  enum class Stage : std::uint8_t { young_only, prepare_mixed, mixed };

  Stage stage_ = Stage::young_only;
  bool marking_requested_ = false;
  bool cycle_running_ = false;
  bool marking_ = false;
  std::optional<Duration> marking_began_;
  Duration paused_since_marking_began_;
  std::optional<Duration> marking_time_;
};

}  // namespace heapcast::g1
