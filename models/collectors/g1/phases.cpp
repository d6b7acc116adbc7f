#include "models/collectors/g1/phases.hpp"

#include <utility>

namespace heapcast::g1 {

PauseKind Phases::begin_young_pause(bool insist) {
  if (insist && !cycle_running_) stage_ = Stage::young_only;
  if ((marking_requested_ || insist) && may_start_marking()) {
    marking_requested_ = false;
    return PauseKind::concurrent_start;
  }
  if (stage_ == Stage::prepare_mixed) return PauseKind::prepare_mixed;
  return mixed() ? PauseKind::mixed : PauseKind::young;
}

void Phases::end_young_pause(const PauseRecord& pause, bool candidates_remain) {
  if (pause.kind == PauseKind::concurrent_start) {
    cycle_running_ = marking_ = true;
    marking_began_ = pause.end();
    paused_since_marking_began_ = {};
    return;
  }
  if (pause.kind == PauseKind::mixed && marking_began_) {
    marking_time_ = pause.start - *marking_began_ - paused_since_marking_began_;
    marking_began_.reset();
  }
  note_other_pause(pause.duration);
  if (pause.kind != PauseKind::young) stage_ = candidates_remain ? Stage::mixed : Stage::young_only;
}

void Phases::end_cleanup(bool found_candidates) {
  marking_ = false;
  if (found_candidates) {
    stage_ = Stage::prepare_mixed;
  } else {
    discard_marking_time();
  }
}

void Phases::abandon_marking() {
  stage_ = Stage::young_only;
  marking_ = false;
  discard_marking_time();
}

std::optional<Duration> Phases::take_marking_time() {
  return std::exchange(marking_time_, std::nullopt);
}

}  // namespace heapcast::g1
