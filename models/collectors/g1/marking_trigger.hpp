#pragma once

#include "models/collectors/g1/pause_model.hpp"

namespace heapcast::g1 {

/// The stretch between two young-only pauses.
struct OldGrowth {
  Bytes growth;  ///< promoted, plus the net rise in humongous regions
  Duration mutator_time;
  Bytes young_size;  ///< what the young generation wants next
};

/// Decides at which occupancy of old and humongous regions a marking cycle starts.
class MarkingTrigger {
 public:
  virtual ~MarkingTrigger() = default;
  virtual void observe_growth(const OldGrowth& /*period*/) {}
  /// The program's time from a Concurrent Start to the first mixed pause.
  virtual void observe_marking(Duration /*time*/) {}
  virtual Bytes threshold(Bytes committed) const = 0;
};

/// The initiating heap occupancy (IHOP): a fixed share, until there are samples enough to adapt.
class HotSpotMarkingTrigger final : public MarkingTrigger {
 public:
  explicit HotSpotMarkingTrigger(const Jvm& jvm);

  void observe_growth(const OldGrowth& period) override;
  void observe_marking(Duration time) override { marking_seconds_.add(to_seconds(time)); }
  Bytes threshold(Bytes committed) const override;

 private:
  static constexpr double sample_weight = 0.05;  // HotSpot's

  Margin margin_;
  Bytes max_heap_;
  double initial_percent_;
  double reserve_percent_;
  double waste_percent_;
  bool adaptive_;
  std::int64_t samples_needed_;
  DecayingSequence marking_seconds_{sample_weight};
  DecayingSequence bytes_per_second_{sample_weight};
  Bytes young_size_;
};

}  // namespace heapcast::g1
