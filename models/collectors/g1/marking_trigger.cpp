#include "models/collectors/g1/marking_trigger.hpp"

namespace heapcast::g1 {

HotSpotMarkingTrigger::HotSpotMarkingTrigger(const Jvm& jvm)
    : margin_(margin_of(jvm)),
      max_heap_(jvm.size("MaxHeapSize")),
      initial_percent_(jvm.real("InitiatingHeapOccupancyPercent")),
      reserve_percent_(jvm.real("G1ReservePercent")),
      waste_percent_(jvm.real("G1HeapWastePercent")),
      adaptive_(jvm.enabled("G1UseAdaptiveIHOP")),
      samples_needed_(jvm.integer("G1AdaptiveIHOPNumInitialSamples")) {}

void HotSpotMarkingTrigger::observe_growth(const OldGrowth& period) {
  if (period.mutator_time <= microseconds(1)) return;
  bytes_per_second_.add((period.growth / period.mutator_time).per_second);
  young_size_ = period.young_size;
}

Bytes HotSpotMarkingTrigger::threshold(Bytes committed) const {
  const auto percent_of = [](Bytes size, double percent) {
    return Bytes::truncated(size.real() * percent / 100);
  };
  if (!adaptive_ || std::min(marking_seconds_.count(), bytes_per_second_.count()) < samples_needed_) {
    return percent_of(committed, initial_percent_);
  }
  const Bytes goal = std::min(percent_of(max_heap_, std::max(0.0, 100 - reserve_percent_ - waste_percent_)),
                              percent_of(committed, 100 - waste_percent_));
  const Bytes during_marking =
      Bytes::truncated(margin_.predict(marking_seconds_) * margin_.predict(bytes_per_second_));
  return std::max(Bytes(), goal - during_marking - young_size_);
}

}  // namespace heapcast::g1
