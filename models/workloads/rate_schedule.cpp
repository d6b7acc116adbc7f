#include "models/workloads/rate_schedule.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {

void RateSchedule::enter_phase(Duration start, const std::optional<Bursts>& bursts) {
  bursts_ = bursts;
  if (bursts_) burst_start_ = start + next_calm();
}

Duration RateSchedule::next_calm() {
  return (bursts_->every - bursts_->duration) * -std::log1p(-burst_random_.uniform());
}

RateSchedule::Stretch RateSchedule::at(Duration time) {
  Stretch spell{.end = Duration::unlimited()};
  if (noise_ > 0) {
    const std::int64_t second = time.count() / seconds(1).count();
    spell = {noise_random_.at(second).factor(noise_), seconds(1) * (second + 1)};
  }
  if (!bursts_) return spell;
  while (time >= burst_start_ + bursts_->duration) burst_start_ += bursts_->duration + next_calm();
  const bool bursting = time >= burst_start_;
  return {spell.factor * (bursting ? bursts_->factor : 1),
          std::min(spell.end, burst_start_ + (bursting ? bursts_->duration : Duration()))};
}

}  // namespace heapcast
