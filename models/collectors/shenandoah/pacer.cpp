#include "models/collectors/shenandoah/pacer.hpp"

#include <algorithm>

#include "models/jvm/jvm.hpp"

namespace heapcast::shenandoah {
namespace {

constexpr std::size_t markings_remembered = 5;  // HotSpot's
constexpr double first_live_share = 0.1;        // HotSpot's
// Without retries, a thread waits until more than the limit has passed in whole milliseconds.
constexpr Duration oversleep = milliseconds(1);

}  // namespace

Pacer::Pacer(const Jvm& jvm)
    : enabled_(jvm.enabled("ShenandoahPacing")),
      longest_delay_(std::min(milliseconds(jvm.real("ShenandoahPacingMaxDelay")), seconds(1e6)) +
                     (shenandoah_traits(jvm.jdk()).pacer_retries ? Duration() : oversleep)),
      capacity_(jvm.size("MaxHeapSize")),
      idle_budget_(percent_of(capacity_, jvm.integer("ShenandoahPacingIdleSlack"))),
      slack_percent_(jvm.integer("ShenandoahPacingCycleSlack")),
      surcharge_(jvm.real("ShenandoahPacingSurcharge")),
      marked_history_(markings_remembered) {}

Bytes Pacer::expect_live() {
  const std::optional<Bytes> marked = marked_;
  marked_ = Bytes();
  if (!marked) return capacity_ * first_live_share;
  marked_history_.add(marked->real());
  return Bytes::rounded(marked_history_.mean());
}

void Pacer::note_marked(Bytes live) {
  if (marked_) *marked_ += live;
}

Pacer::Terms Pacer::begin_marking(Bytes expected_live, Bytes free) {
  return begin(expected_live, free, 1, 0);
}

// Evacuation may use half of the free heap; the rest is for updating references.
Pacer::Terms Pacer::begin_evacuation(Bytes collection_set_used, Bytes free) {
  return begin(collection_set_used, free, 2, 1);
}

Pacer::Terms Pacer::begin_updating(Bytes heap_used, Bytes free) {
  return begin(heap_used, free, 1, 1);
}

Pacer::Terms Pacer::begin(Bytes basis, Bytes free, double weight, double least_tax) {
  const Bytes untaxed = free * slack_percent_ / 100;
  const Bytes taxable = std::max(free - untaxed, word_size);
  tax_ = enabled_ ? surcharge_ * std::max(least_tax, weight * (basis / taxable)) : 0;
  budget_ = untaxed.real() * tax_;
  return {basis, free, untaxed, tax_};
}

Bytes Pacer::allowance() const {
  return tax_ > 0 ? Bytes::truncated(std::max(0.0, budget_) / tax_) : Bytes::unlimited();
}

Bytes Pacer::charge(Bytes allocated) {
  const Bytes uncovered = std::max(allocated - allowance(), Bytes());
  budget_ -= allocated.real() * tax_;
  return uncovered;
}

}  // namespace heapcast::shenandoah
