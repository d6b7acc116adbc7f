#include "models/collectors/shenandoah/cycle_trigger.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/shenandoah/adaptive_trigger.hpp"
#include "models/collectors/shenandoah/settings.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

constexpr double compact_allocation_percent = 10;  // HotSpot's, under its compact heuristics

/// Starts a cycle when little is free, or when much has been allocated.
class ThresholdTrigger final : public CycleTrigger {
 public:
  ThresholdTrigger(Bytes min_free, Bytes most_allocated)
      : min_free_(min_free), most_allocated_(most_allocated) {}

  Verdict poll(const HeapPoll& heap) override {
    if (heap.available < min_free_) return below_minimum(heap.available, min_free_);
    if (heap.allocated > most_allocated_) {
      return {fmt::format("Allocated since last cycle ({}) is larger than allocation threshold ({})",
                          log_size(heap.allocated), log_size(most_allocated_))};
    }
    return {.room = std::min(heap.available - min_free_, most_allocated_ - heap.allocated)};
  }

 private:
  Bytes min_free_;
  Bytes most_allocated_;
};

class AggressiveTrigger final : public CycleTrigger {
 public:
  Verdict poll(const HeapPoll& /*heap*/) override { return {"Start next cycle immediately"}; }
};

class PassiveTrigger final : public CycleTrigger {
 public:
  Verdict poll(const HeapPoll& /*heap*/) override { return {}; }
  bool starts_cycles() const override { return false; }
};

std::unique_ptr<CycleTrigger> make_trigger(Style style, HeuristicSetup& setup) {
  const Jvm& jvm = setup.jvm();
  const Settings settings(jvm);
  switch (style) {
    case Style::fixed_threshold:
      return std::make_unique<ThresholdTrigger>(settings.min_free, Bytes::unlimited());
    case Style::compact: {
      const bool set = settings.style == Style::compact || jvm.given("ShenandoahAllocationThreshold");
      const double percent = setup.parameter(
          "allocation_percent", set ? jvm.real("ShenandoahAllocationThreshold") : compact_allocation_percent,
          0, 100);
      return std::make_unique<ThresholdTrigger>(settings.min_free, settings.soft_capacity / 100 * percent);
    }
    case Style::aggressive:
      return std::make_unique<AggressiveTrigger>();
    case Style::passive:
      return std::make_unique<PassiveTrigger>();
    case Style::adaptive:
      break;
  }
  const double by_jdk = settings.traits.degeneration_is_unpunished ? 0 : 1;
  return std::make_unique<AdaptiveTrigger>(jvm, setup.parameter("punish_degeneration", by_jdk, 0, 1) > 0);
}

}  // namespace

void add_cycle_triggers(Catalog<CycleTrigger>& catalog) {
  const auto add = [&catalog](const char* name, Style style, const char* help) {
    catalog.add(name, help, [style](HeuristicSetup& setup) { return make_trigger(style, setup); });
  };
  catalog.add("hotspot", "the one that the JVM's flags choose",
              [](HeuristicSetup& setup) { return make_trigger(Settings(setup.jvm()).style, setup); });
  add("adaptive", Style::adaptive, "early enough for a cycle to end before the heap is full");
  add("static", Style::fixed_threshold, "when less than a fixed share of the heap is free");
  add("compact", Style::compact, "as static, and whenever a share of the heap has been allocated");
  add("aggressive", Style::aggressive, "as soon as the last cycle has ended");
  add("passive", Style::passive, "never; the heap is collected in pauses when it is full");
}

}  // namespace heapcast::shenandoah
