#include "models/collectors/serial/collector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/parts/generations/collector.hpp"
#include "models/collectors/serial/costs.hpp"
#include "models/collectors/serial/heuristics.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/log_size.hpp"
#include "models/predictors/padded_average.hpp"

namespace heapcast::serial {

namespace {

using namespace generations;

// Of the fixed part of a young pause, what one takes that copies nothing. Fitted to recorded runs.
constexpr double refused_pause_share = 0.3;

class Serial final : public TwoGenerationCollector {
 public:
  Serial(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry,
         const SerialCatalogs& catalogs, const SerialChoices& choices)
      : TwoGenerationCollector({simulation, jvm, scenario, scenario.plug_ins.get<SerialCosts>(),
                                bounds_of(jvm, space_alignment)},
                               jvm, scenario, registry,
                               chosen_rule(catalogs.dead_space, choices.dead_space, jvm)),
        traits_(serial_traits(jvm.release())),
        choose_tenuring_(chosen_rule(catalogs.tenuring, choices.tenuring, jvm)),
        why_full_gc_(chosen_rule(catalogs.full_gc_trigger, choices.full_gc_trigger, jvm)),
        size_old_(chosen_rule(catalogs.old_sizing, choices.old_sizing, jvm)),
        young_sizing_(jvm),
        promoted_(jvm.integer("AdaptiveSizePolicyWeight"), jvm.integer("PromotedPadding")),
        pretenure_size_(jvm.size("PretenureSizeThreshold")),
        threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))) {
    begin_with_young(heap().bounds.young.initial);
    heap().add_start_up_objects(jvm);
  }

  Bytes largest_ordinary_object() const override {
    return std::min(TwoGenerationCollector::largest_ordinary_object(), smallest_pretenured());
  }

  using TwoGenerationCollector::allocate;
  void allocate(const LargeObject& object) override {
    if (object.size < smallest_pretenured()) return TwoGenerationCollector::allocate(object);
    if (heap().old.room() < object.size)
      collect_fully(cause::allocation_failure, false, "no room to pretenure");
    if (!heap().make_room_in_old(object.size)) return TwoGenerationCollector::allocate(object);
    place(object, heap().old);
  }

 private:
  /// What fits into a thread's buffer never comes to the test.
  Bytes smallest_pretenured() const {
    return pretenure_size_.positive() ? std::max(pretenure_size_, tlab_size() / 2) : Bytes::unlimited();
  }

  HeapSpace& find_room(Bytes request) override {
    Generations& h = heap();
    if (crowded_ && traits_.allocates_in_survivor_space && h.from.room() >= request) return h.from;
    if ((crowded_ || request > h.eden.capacity()) && h.old.room() >= request) return h.old;
    collect_for(cause::allocation_failure, request);
    if (HeapSpace* space = space_with_room(request)) return *space;
    collect_fully(cause::allocation_failure, true, "the last resort");
    if (HeapSpace* space = space_with_room(request)) return *space;
    throw OutOfMemory();
  }

  void collect_young_or_all(std::string_view cause) override { collect_for(cause, {}); }
  void collect_all(std::string_view cause, bool thorough) override { collect_fully(cause, thorough, cause); }

  void begin_with_young(Bytes size) override {
    heap().lay_out(young_sizing_.layout_of(size));
    size_tlabs();
  }

  PromotionOutlook outlook() {
    return heap().outlook(
        std::max(Bytes::truncated(promoted_.padded()) + scavenger().predicted_excess(), Bytes()));
  }

  std::string_view why_no_young_pause() {
    return heap().to.used().positive() ? "no survivor space is empty" : why_full_gc_(outlook());
  }

  void collect_for(std::string_view cause, Bytes request) {
    const Bytes committed = heap().old.capacity();
    std::string_view why = crowded_ ? "the last Full GC left data in eden" : why_no_young_pause();
    if (why.empty()) {
      why = collect_young(cause);
    } else if (!crowded_ && traits_.begins_refused_pauses) {
      begin_and_give_up(cause, why);
    }
    if (why.empty() && traits_.full_gc_follows_growth && request > heap().eden.room())
      why = "the request does not fit into eden";
    if (!why.empty()) collect_fully(cause, false, why, heap().old.capacity() - committed);
  }

  /// Returns why a Full GC has to follow, if one does.
  std::string_view collect_young(std::string_view cause) {
    PauseRecord pause = heap().begin_pause(PauseKind::young, cause);
    const Scavenged result = scavenger().run(pause, {.tenuring_threshold = threshold_});
    if (!result.failed || !traits_.full_gcs_count_as_promotion)
      promoted_.sample_unless_zero(result.promoted.real());
    if (!result.failed) {
      pause.ages = result.ages;
      pause.tenuring = choose_tenuring_({heap().from.capacity(), result.ages});
      threshold_ = pause.tenuring->threshold;
      size_young();
    }
    if (wants_reasons()) {
      pause.insight->reason = fmt::format("next tenuring threshold {}{}", threshold_,
                                          result.overflowed ? "; survivor space overflowed" : "");
    }
    end_pause(pause);
    if (result.failed) return "promotion failed";
    PromotionOutlook after = outlook();
    after.after_young_pause = true;
    after.old_grew = after.old_committed > pause.capacities->before.old;
    return why_full_gc_(after);
  }

  void begin_and_give_up(std::string_view cause, std::string_view why) {
    PauseRecord pause = heap().begin_pause(PauseKind::young, cause);
    const Duration time = heap().costs.pause_fixed * (heap().own.fixed_factor * refused_pause_share);
    heap().stop_clock(pause, time, time);
    promoted_.sample_unless_zero(0);
    pause.workers = 1;
    if (wants_reasons()) pause.insight->reason = fmt::format("nothing is copied: {}", why);
    end_pause(pause);
  }

  void collect_fully(std::string_view cause, bool thorough, std::string_view why, Bytes grown = {}) {
    Generations& h = heap();
    PauseRecord pause = h.begin_pause(PauseKind::full, cause);
    const std::string_view dead_space = compactor().run(pause, {.thorough = thorough});
    if (traits_.full_gcs_count_as_promotion)
      promoted_.sample_unless_zero(std::max(h.old.used() - pause.spaces->old.before, Bytes()).real());
    const SizeDecision old = size_old_({h.old.used(), h.old.capacity(), grown, h.bounds.old});
    h.resize_old(std::clamp(old.size, std::max(h.old.used(), space_alignment), h.bounds.old.most));
    size_young();
    crowded_ = h.eden.used().positive() && !why_no_young_pause().empty();
    if (wants_reasons()) {
      pause.insight->reason = fmt::format("{}; {}; old generation {}: {}", why, dead_space,
                                          log_size(h.old.capacity()), old.reason);
    }
    end_pause(pause);
  }

  void size_young() {
    Generations& h = heap();
    if (h.from.used().positive() || h.to.used().positive()) return;
    const Bytes size = young_sizing_.size_beside(h.old.capacity(), h.sim.workload().threads());
    const YoungLayout layout = young_sizing_.layout_of(size);
    const bool possible = size > h.layout().size ? layout.eden >= h.eden.used() : !h.eden.used().positive();
    if (size != h.layout().size && possible) h.lay_out(layout);
  }

  SerialTraits traits_;
  TenuringRule choose_tenuring_;
  FullGcTrigger why_full_gc_;
  OldSizing size_old_;
  YoungSizing young_sizing_;
  PaddedAverage promoted_;
  Bytes pretenure_size_;
  int threshold_;
  bool crowded_ = false;  ///< the last Full GC left data in eden, and no room to promote it
};

}  // namespace

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  return std::make_unique<Serial>(simulation, jvm, scenario, registry,
                                  registry.plug_ins.get<SerialCatalogs>(),
                                  scenario.plug_ins.get<SerialChoices>());
}

}  // namespace heapcast::serial
