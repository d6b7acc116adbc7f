#pragma once

#include <algorithm>
#include <optional>

#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "models/collectors/shenandoah/series.hpp"
#include "models/collectors/shenandoah/settings.hpp"
#include "models/predictors/decaying_sequence.hpp"

namespace heapcast::shenandoah {

/// The verdict of a trigger that finds too little free.
Verdict below_minimum(Bytes available, Bytes minimum);

/// The allocation rate in bytes a second, sampled between collections only.
class AllocationRate {
 public:
  explicit AllocationRate(const Jvm& jvm);

  /// Drops the sample in progress. The next one spans the whole collection that starts now.
  void restart(Duration now);
  /// Takes the samples that have fallen due since the last poll, and returns the newest, or 0.
  double sample(const HeapPoll& heap);

  /// The deviation is that of the running mean, not of the samples.
  double expected(double margin) const { return decayed_.mean() + margin * means_.deviation(); }
  double score(double rate) const { return recent_.score(rate); }
  Duration period() const { return period_; }
  Duration next_sample() const { return sampled_.now + period_; }

 private:
  void add(const HeapPoll& heap);

  Duration period_;
  WindowedSeries recent_;
  DecayingSequence decayed_;
  DecayingSequence means_;
  HeapPoll sampled_;
  std::optional<HeapPoll> polled_;  ///< empty until the first poll after a collection
};

/// Starts a cycle when, at the expected rate, the free heap would last no longer than a cycle does.
class AdaptiveTrigger final : public CycleTrigger {
 public:
  AdaptiveTrigger(const Jvm& jvm, bool punishes_degeneration);

  Verdict poll(const HeapPoll& heap) override;
  void observe_start(Duration now, bool requested) override;
  void observe_end(const CollectionResult& result) override;
  /// One step is left, because a cycle must be timed.
  void skip_learning() override { learned_ = std::max<std::int64_t>(learning_steps_ - 1, 0); }

  Bytes runway(const HeapPoll& heap) const override;

  Duration expected_cycle_time() const;
  ByteRate expected_rate() const { return {rate_.expected(margin_)}; }
  double margin() const { return margin_; }

 private:
  enum class Reason : std::uint8_t { other, rate, spike };

  Verdict start_for(Reason reason, double rate, Bytes available, Bytes headroom);
  Bytes least_free(const HeapPoll& heap) const;
  Verdict decline(const HeapPoll& heap, Bytes room) const;
  void learn_from_success(const CollectionResult& result);
  void punish(int weight);

  Settings settings_;
  Bytes min_free_;
  Bytes learning_free_;
  Bytes spike_reserve_;
  std::int64_t learning_steps_;
  bool punishes_degeneration_;

  AllocationRate rate_;
  DecayingSequence cycle_seconds_;
  WindowedSeries free_at_end_;
  std::int64_t learned_ = 0;  ///< cycles since the start, or since the last requested collection
  int penalty_percent_ = 0;   ///< of the heap, kept free after failures
  double margin_;             ///< in deviations, on both the cycle time and the rate
  double spike_threshold_;
  Reason last_reason_ = Reason::other;
  Duration started_;
  Duration idle_since_;
  Duration idle_before_trigger_;
  bool polled_since_start_ = false;
};

}  // namespace heapcast::shenandoah
