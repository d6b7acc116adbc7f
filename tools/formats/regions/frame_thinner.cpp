#include "tools/formats/regions/frame_thinner.hpp"

#include <algorithm>
#include <utility>

namespace heapcast {
namespace {

/// Old marking lasts through many pauses, and so counts as the state between them.
bool is_between_collections(Activity activity) {
  activity.old = Activity::Phase::idle;
  return encode_status(activity) == 0;
}

}  // namespace

void FrameThinner::offer(const HeapSnapshot& snapshot) {
  if (admit(snapshot.time, snapshot.activity)) keep(frame_of(snapshot));
}

void FrameThinner::offer(const RegionFrame& frame) {
  if (admit(frame.time, frame.activity)) keep(frame);
}

bool FrameThinner::admit(Duration time, const Activity& activity) {
  if (!width_.positive()) return true;
  const std::int64_t index = time.count() / width_.count();
  if (index != window_.index) window_ = {index};
  constexpr int most_repeats = 3;  // bounds a window in which collections follow each other without a break
  const std::uint8_t status = encode_status(activity);
  std::uint8_t& kept = window_.kept.at(status);
  const bool ends_kept_phase = !is_between_collections(last_kept_) && status != encode_status(last_kept_);
  if (kept > 0 && !(ends_kept_phase && kept < most_repeats)) return false;
  ++kept;
  last_kept_ = activity;
  return true;
}

void FrameThinner::keep(RegionFrame frame) {
  frames_.push_back(std::move(frame));
  while (frames_.size() > most_frames_ && width_ <= frames_.back().time) {
    const Duration mean_step = (frames_.back().time - frames_.front().time) / frames_.size();
    width_ = std::max({width_ * 2, mean_step, Duration(1)});
    window_ = {};
    last_kept_ = {};
    for (RegionFrame& earlier : std::exchange(frames_, {})) {
      if (admit(earlier.time, earlier.activity)) frames_.push_back(std::move(earlier));
    }
  }
  if (frames_.size() > most_frames_) frames_.pop_back();  // more activities than frames
}

}  // namespace heapcast
