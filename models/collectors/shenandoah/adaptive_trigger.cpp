#include "models/collectors/shenandoah/adaptive_trigger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

// All of these are HotSpot's.
constexpr double lowest_margin = 0.319;
constexpr double highest_margin = 3.291;
constexpr std::size_t free_at_end_window = 10;
constexpr double unremarkable_score = 0.5;
constexpr int penalty_step_percent = 10;
constexpr double margin_step = 0.1;
constexpr int idle_polls_before_penalty = 16;

// A program that allocates less than this share of the heap per sample is polled by allocation alone, and
// the samples in between are filled in afterwards. That starts a cycle late by this share at most.
constexpr int polls_per_heap = 64;

double within_margins(double deviations) {
  return std::clamp(deviations, lowest_margin, highest_margin);
}

/// As in "414 MB/s".
std::string log_rate(double bytes_per_second) {
  const std::string size = log_size(Bytes::rounded(bytes_per_second));
  return fmt::format("{} {}{}/s", size.substr(0, size.size() - 1), size.back(),
                     size.back() == 'B' ? "" : "B");
}

}  // namespace

Verdict below_minimum(Bytes available, Bytes minimum) {
  return {fmt::format("Free ({}) is below minimum threshold ({})", log_size(available), log_size(minimum))};
}

AllocationRate::AllocationRate(const Jvm& jvm)
    : period_(seconds(1 / jvm.real("ShenandoahAdaptiveSampleFrequencyHz"))),
      recent_(static_cast<std::size_t>(jvm.integer("ShenandoahAdaptiveSampleFrequencyHz") *
                                       jvm.integer("ShenandoahAdaptiveSampleSizeSeconds"))),
      decayed_(jvm.real("ShenandoahAdaptiveDecayFactor")),
      means_(decayed_) {}

void AllocationRate::restart(Duration now) {
  sampled_ = {.now = now};
  polled_.reset();
}

void AllocationRate::add(const HeapPoll& heap) {
  const double rate = ((heap.allocated - sampled_.allocated) / (heap.now - sampled_.now)).per_second;
  recent_.add(rate);
  decayed_.add(rate);
  means_.add(recent_.mean());
  sampled_ = heap;
}

double AllocationRate::sample(const HeapPoll& heap) {
  const HeapPoll before = polled_.value_or(heap);
  polled_ = heap;
  if (heap.now <= next_sample()) return 0;
  if (before.now == heap.now) {
    add(heap);
    return decayed_.last();
  }
  const auto between = [&](Duration time) {
    const double share = (time - before.now) / (heap.now - before.now);
    return HeapPoll{.now = time, .allocated = before.allocated + (heap.allocated - before.allocated) * share};
  };
  // Older samples of a long even stretch would leave no trace.
  const Duration remembered = period_ * (recent_.window() + polls_per_heap);
  if (heap.now - remembered > next_sample()) sampled_ = between(heap.now - remembered);
  while (next_sample() < heap.now) add(between(next_sample()));
  return decayed_.last();
}

AdaptiveTrigger::AdaptiveTrigger(const Jvm& jvm, bool punishes_degeneration)
    : settings_(jvm),
      min_free_(settings_.traits.minimum_free_ignores_soft_max
                    ? percent_of(settings_.capacity, jvm.integer("ShenandoahMinFreeThreshold"))
                    : settings_.min_free),
      learning_free_(percent_of(settings_.soft_capacity, jvm.integer("ShenandoahInitFreeThreshold"))),
      spike_reserve_(percent_of(settings_.soft_capacity, jvm.integer("ShenandoahAllocSpikeFactor"))),
      learning_steps_(jvm.integer("ShenandoahLearningSteps")),
      punishes_degeneration_(punishes_degeneration),
      rate_(jvm),
      cycle_seconds_(jvm.real("ShenandoahAdaptiveDecayFactor")),
      free_at_end_(free_at_end_window),
      margin_(jvm.real("ShenandoahAdaptiveInitialConfidence")),
      spike_threshold_(jvm.real("ShenandoahAdaptiveInitialSpikeThreshold")) {}

Duration AdaptiveTrigger::expected_cycle_time() const {
  return seconds(cycle_seconds_.mean() + margin_ * cycle_seconds_.deviation());
}

Bytes AdaptiveTrigger::least_free(const HeapPoll& heap) const {
  return heap.young_capacity ? min_free_ * (*heap.young_capacity / settings_.capacity) : min_free_;
}

Bytes AdaptiveTrigger::runway(const HeapPoll& heap) const {
  const Bytes margins = spike_reserve_ + percent_of(settings_.soft_capacity, penalty_percent_);
  const double young_share = heap.young_capacity.value_or(settings_.capacity) / settings_.capacity;
  const Bytes needed = expected_rate() * expected_cycle_time() + margins * young_share;
  return std::max(heap.available - std::max(needed, least_free(heap)), Bytes());
}

Verdict AdaptiveTrigger::poll(const HeapPoll& heap) {
  const double newest_rate = rate_.sample(heap);
  last_reason_ = Reason::other;
  polled_since_start_ = true;
  const Bytes least = least_free(heap);
  if (heap.available < least) return below_minimum(heap.available, least);

  const bool learning = learned_ < learning_steps_;
  if (learning && heap.available < learning_free_) {
    return {fmt::format("Learning {} of {}. Free ({}) is below initial threshold ({})", learned_ + 1,
                        learning_steps_, log_size(heap.available), log_size(learning_free_))};
  }

  const Bytes penalties = percent_of(settings_.soft_capacity, penalty_percent_);
  const Bytes headroom = std::max(heap.available - spike_reserve_ - penalties, Bytes());
  const Bytes needed = expected_rate() * expected_cycle_time();
  if (needed > headroom) return start_for(Reason::rate, expected_rate().per_second, heap.available, headroom);
  const bool spike = newest_rate > 0 && rate_.score(newest_rate) > spike_threshold_;
  if (spike && ByteRate{newest_rate} * expected_cycle_time() > headroom)
    return start_for(Reason::spike, newest_rate, heap.available, headroom);

  const Bytes above_thresholds = heap.available - std::max(least, learning ? learning_free_ : Bytes());
  return decline(heap, needed.positive() ? std::min(above_thresholds, headroom - needed) : above_thresholds);
}

Verdict AdaptiveTrigger::decline(const HeapPoll& heap, Bytes room) const {
  const Bytes stride = settings_.soft_capacity / polls_per_heap;
  if (expected_rate() * rate_.period() < stride) return {.room = std::min(room, stride)};
  return {.room = room, .wait = rate_.next_sample() - heap.now + Duration(1)};
}

Verdict AdaptiveTrigger::start_for(Reason reason, double rate, Bytes available, Bytes headroom) {
  last_reason_ = reason;
  const bool spike = reason == Reason::spike;
  Verdict verdict{fmt::format(
      "Average GC time ({:.2f} ms) is above the time for {} allocation rate ({}) to deplete free headroom "
      "({}) ({} = {:.2f})",
      to_ms(expected_cycle_time()), spike ? "instantaneous" : "average", log_rate(rate), log_size(headroom),
      spike ? "spike threshold" : "margin of error", spike ? spike_threshold_ : margin_)};
  if (spike) return verdict;
  verdict.detail =
      fmt::format("Free headroom: {} (free) - {} (spike) - {} (penalties) = {}", log_size(available),
                  log_size(spike_reserve_), log_size(percent_of(settings_.soft_capacity, penalty_percent_)),
                  log_size(headroom));
  return verdict;
}

void AdaptiveTrigger::observe_start(Duration now, bool requested) {
  rate_.restart(now);
  started_ = now;
  if (std::exchange(polled_since_start_, false)) idle_before_trigger_ = now - idle_since_;
  if (requested) learned_ = 0;
}

void AdaptiveTrigger::observe_end(const CollectionResult& result) {
  using enum CollectionResult::Kind;
  idle_since_ = started_ + result.duration;
  if (result.kind == concurrent) {
    learn_from_success(result);
  } else if (result.kind == full ||
             (result.kind == upgraded_to_full && settings_.traits.degeneration_is_unpunished)) {
    punish(2);
  } else if (punishes_degeneration_) {
    punish(1);
  }
}

void AdaptiveTrigger::learn_from_success(const CollectionResult& result) {
  cycle_seconds_.add(to_seconds(result.duration));
  ++learned_;
  penalty_percent_ = std::max(penalty_percent_ - 1, 0);

  const double free = result.available.real();
  const double score_before = free_at_end_.score(free);
  free_at_end_.add(free);
  const double score = settings_.traits.scores_free_before_sampling ? score_before : free_at_end_.score(free);
  if (std::abs(score) <= unremarkable_score) return;
  if (last_reason_ == Reason::rate) margin_ = within_margins(margin_ - score / 100);
  if (last_reason_ == Reason::spike) spike_threshold_ = within_margins(spike_threshold_ + score / 100);
}

void AdaptiveTrigger::punish(int weight) {
  margin_ = within_margins(margin_ + margin_step * weight);
  spike_threshold_ = within_margins(spike_threshold_ - margin_step * weight);
  // A cycle that began at once could not have begun earlier.
  const bool was_late = idle_before_trigger_ > settings_.poll_interval * idle_polls_before_penalty;
  if (was_late || !settings_.traits.penalty_needs_idle_polls)
    penalty_percent_ = std::min(penalty_percent_ + penalty_step_percent * weight, 100);
}

}  // namespace heapcast::shenandoah
