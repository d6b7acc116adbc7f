#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tools/formats/regions/region_frame.hpp"

namespace heapcast {

/// Keeps a bounded number of frames from a run of unknown length. All are kept while they fit. After
/// that, time is cut into equal windows, and each keeps the first frame of every activity with the
/// frames that end it, so that a rare Full GC stays and a kept pause keeps its length.
class FrameThinner {
 public:
  explicit FrameThinner(std::size_t most_frames) : most_frames_(most_frames) {}

  /// Copies the regions only if it keeps the frame. Times must not decrease.
  void offer(const HeapSnapshot& snapshot);
  void offer(const RegionFrame& frame);

  const std::vector<RegionFrame>& frames() const { return frames_; }

 private:
  struct Window {
    std::int64_t index = -1;
    std::array<std::uint8_t, 256> kept{};  ///< by status word
  };

  bool admit(Duration time, const Activity& activity);
  void keep(RegionFrame frame);

  std::size_t most_frames_;
  std::vector<RegionFrame> frames_;
  Duration width_;  ///< of a window; zero while all frames fit
  Window window_;
  Activity last_kept_;
};

}  // namespace heapcast
