#include "models/collectors/g1/feedback_sizing.hpp"

#include <algorithm>
#include <deque>
#include <vector>

#include "models/collectors/g1/young_sizing.hpp"
#include "sim/core/quantile.hpp"

namespace heapcast::g1 {
namespace {

/// HotSpot adds a margin to each part of its prediction, and never checks the sum against the pause.
class FeedbackSizing final : public YoungSizing {
 public:
  explicit FeedbackSizing(HeuristicSetup& setup)
      : hotspot_(setup.jvm()),
        goal_ms_(setup.jvm().real("MaxGCPauseMillis")),
        quantile_(setup.parameter("quantile", 0.95, 0, 1)),
        window_(static_cast<std::size_t>(setup.parameter("window", 20, 1, 1000))),
        least_(setup.parameter("least", 1, 0.1, 100)),
        most_(std::max(least_, setup.parameter("most", 1.2, 1, 100))) {}

  void observe_pause(Duration predicted, Duration actual) override {
    overruns_.push_back(actual / std::max(predicted, Duration(1)));
    if (overruns_.size() > window_) overruns_.pop_front();
    std::vector<double> recent(overruns_.begin(), overruns_.end());
    overrun_ = std::clamp(select_quantile(recent, quantile_), least_, most_);
  }

  YoungTarget decide(const YoungSizingInputs& inputs) override {
    YoungSizingInputs tighter = inputs;
    tighter.base_ms += goal_ms_ - goal_ms_ / overrun_;
    return hotspot_.decide(tighter);
  }

 private:
  HotSpotYoungSizing hotspot_;
  double goal_ms_;
  double quantile_;
  std::size_t window_;
  double least_;
  double most_;
  std::deque<double> overruns_;  ///< actual over predicted, oldest first
  double overrun_ = std::clamp(1.0, least_, most_);
};

}  // namespace

std::unique_ptr<YoungSizing> make_feedback_sizing(HeuristicSetup& setup) {
  return std::make_unique<FeedbackSizing>(setup);
}

}  // namespace heapcast::g1
