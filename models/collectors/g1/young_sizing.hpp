#pragma once

#include <optional>
#include <string_view>

#include "models/collectors/g1/eden_forecast.hpp"

namespace heapcast::g1 {

/// Counts are in regions.
struct YoungSizingInputs {
  int committed = 0;
  int free = 0;  ///< as of the last young or Full pause
  int eden = 0;  ///< already handed out
  int survivors = 0;
  bool mixed_phase = false;
  double base_ms = 0;    ///< predicted for the next pause without any eden
  double old_ms = 0;     ///< predicted for the old regions that it must take
  int eden_for_mmu = 0;  ///< the least that keeps the next pause far enough from the last
  EdenForecast forecast;
};

struct YoungTarget {
  int regions = 0;  ///< eden and survivors
  int desired = 0;  ///< before free space had its say; marking must start early enough to leave this room
  std::string_view reason;
};

/// Decides how large the young generation may grow before the next pause.
class YoungSizing {
 public:
  virtual ~YoungSizing() = default;
  /// Every young pause in which no evacuation failed, before the decision that follows it.
  virtual void observe_pause(Duration /*predicted*/, Duration /*actual*/) {}
  virtual YoungTarget decide(const YoungSizingInputs& inputs) = 0;
};

/// The bounds that the flags put on the young generation. They follow the committed heap.
class YoungBounds {
 public:
  explicit YoungBounds(const Jvm& jvm);

  /// False if the flags fix the size.
  bool adaptive() const { return !ratio_ && (!smallest_ || smallest_ != largest_); }
  int least(int committed) const;
  int most(int committed) const;

 private:
  int least_percent_;
  int most_percent_;
  std::optional<int> smallest_;
  std::optional<int> largest_;
  std::optional<std::int64_t> ratio_;
};

class HotSpotYoungSizing final : public YoungSizing {
 public:
  explicit HotSpotYoungSizing(const Jvm& jvm);
  YoungTarget decide(const YoungSizingInputs& inputs) override;

 private:
  struct Eden {
    int regions;
    std::string_view reason;
  };

  YoungTarget outside_reserve(const YoungSizingInputs& inputs, int reserve) const;
  YoungTarget sharing_reserve(const YoungSizingInputs& inputs, int reserve) const;
  Eden largest_fitting(const YoungSizingInputs& inputs, double base_ms, int free, int least, int most) const;

  YoungBounds bounds_;
  bool may_use_reserve_;
  int reserve_percent_;
  double goal_ms_;
  double survivor_safety_;
};

}  // namespace heapcast::g1
