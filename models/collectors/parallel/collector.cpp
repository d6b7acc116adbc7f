#include "models/collectors/parallel/collector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/parallel/costs.hpp"
#include "models/collectors/parallel/full_gc_rules.hpp"
#include "models/collectors/parallel/size_policy.hpp"
#include "models/collectors/parts/generations/collector.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/worker_count.hpp"

namespace heapcast::parallel {

namespace {

using namespace generations;

class Parallel final : public TwoGenerationCollector {
 public:
  Parallel(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry,
           const ParallelCatalogs& catalogs, const ParallelChoices& choices)
      : TwoGenerationCollector(
            {simulation, jvm, scenario, scenario.plug_ins.get<ParallelCosts>().in(jvm.release()),
             bounds_of(jvm, space_alignment)},
            jvm, scenario, registry, chosen_rule(catalogs.dense_prefix, choices.dense_prefix, jvm)),
        jvm_(jvm),
        traits_(parallel_traits(jvm.release())),
        policy_(jvm, catalogs, choices),
        why_full_gc_(chosen_rule(catalogs.full_gc_trigger, choices.full_gc_trigger, jvm)),
        overhead_(jvm),
        workers_(jvm, "ParallelGCThreads", 2),
        survivor_plab_(word_size * jvm.integer("YoungPLABSize")),
        old_plab_(word_size * jvm.integer("OldPLABSize")),
        max_threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))),
        young_pause_comes_first_(jvm.has("ScavengeBeforeFullGC") && jvm.enabled("ScavengeBeforeFullGC")) {
    begin_with_young(heap().bounds.young.initial);
    heap().add_start_up_objects(jvm);
  }

 private:
  HeapSpace& find_room(Bytes request) override {
    Generations& h = heap();
    const bool large = request >= h.eden.capacity() / 2;
    if (large && h.make_room_in_old(request)) {
      if (traits_.large_requests_count_as_promotion) policy_.note_pretenured(request);
      return h.old;
    }
    const bool skips_young_pause = large && traits_.large_requests_skip_young_pause;
    if (skips_young_pause || (!collect_as_due(cause::allocation_failure) && h.eden.room() < request))
      collect_all(cause::allocation_failure, false);
    if (overhead_.exceeded()) throw OutOfMemory();
    if (HeapSpace* space = space_with_room(request)) return *space;
    collect_all(cause::allocation_failure, true);
    if (HeapSpace* space = space_with_room(request)) return *space;
    throw OutOfMemory();
  }

  void collect_young_or_all(std::string_view cause) override { collect_as_due(cause); }

  void collect_all(std::string_view cause, bool thorough) override {
    if (young_pause_comes_first_ && why_no_young_pause().empty()) collect_young(cause);
    collect_fully(cause, thorough, cause);
  }

  void begin_with_young(Bytes size) override {
    heap().lay_out(first_layout(size, jvm_));
    policy_.begin_with(heap().layout(), heap().old.capacity());
    size_tlabs();
  }

  PromotionOutlook outlook() {
    return heap().outlook(Bytes::truncated(policy_.measures().promoted.padded()));
  }

  std::string_view why_no_young_pause() {
    return heap().to.used().positive() ? "no survivor space is empty" : why_full_gc_(outlook());
  }

  /// Returns whether that took a Full GC.
  bool collect_as_due(std::string_view cause) {
    std::string_view why = why_no_young_pause();
    if (why.empty()) why = collect_young(cause);
    if (!why.empty()) collect_fully(traits_.names_ergonomics ? cause::ergonomics : cause, false, why);
    return !why.empty();
  }

  int choose_workers() { return workers_.choose(heap().sim.workload().threads(), heap().committed()); }

  PauseOutcome outcome_of(const PauseRecord& pause) {
    const Generations& h = heap();
    return {.cause = pause.cause,
            .start = pause.start,
            .length = pause.duration,
            .capacities = h.capacities(),
            .used = h.used()};
  }

  /// Returns why a Full GC has to follow, if one does.
  std::string_view collect_young(std::string_view cause) {
    PauseRecord pause = heap().begin_pause(PauseKind::young, cause);
    const Scavenged result =
        scavenger().run(pause, {choose_workers(), policy_.tenuring_threshold(), survivor_plab_, old_plab_});
    PauseOutcome outcome = outcome_of(pause);
    outcome.promoted = result.promoted;
    outcome.overflowed = result.overflowed;
    outcome.failed = result.failed;
    outcome.predicted_excess = scavenger().predicted_excess();
    policy_.after_young_pause(outcome);
    if (!result.failed) overhead_.reset();
    if (!result.failed && policy_.adaptive()) {
      pause.tenuring = {policy_.wish().survivor, policy_.tenuring_threshold(), max_threshold_};
      size_young();
    }
    if (wants_reasons()) pause.insight->reason = result.failed ? "promotion failed" : policy_.reasons(false);
    end_pause(pause);
    if (result.failed) return "promotion failed";
    PromotionOutlook after = outlook();
    after.after_young_pause = true;
    return why_full_gc_(after);
  }

  void collect_fully(std::string_view cause, bool thorough, std::string_view why) {
    Generations& h = heap();
    PauseRecord pause = h.begin_pause(PauseKind::full, cause);
    const std::string_view prefix = compactor().run(pause, {choose_workers(), thorough || overhead_.near()});
    const std::optional<Bytes> old = policy_.after_full_gc(outcome_of(pause));
    if (old) {
      if (!h.from.used().positive()) h.swap_survivors();
      if (cause::request_for(cause) != cause::Request::by_user) check_overhead();
      h.resize_old(*old);
      size_young();
    }
    if (wants_reasons()) {
      pause.insight->reason =
          fmt::format("{}; {}; {}", why, prefix, old ? policy_.reasons(true) : "sizes stay");
      if (overhead_.exceeded()) pause.insight->reason += "; the GC overhead limit is exceeded";
    }
    end_pause(pause);
  }

  void check_overhead() {
    const Generations& h = heap();
    const Measures& measures = policy_.measures();
    const double eden_live = std::min(h.eden.used().real(), measures.eden_live.mean());
    overhead_.observe(measures.cost(), 1 - measures.old_live.mean() / h.bounds.old.most.real(),
                      1 - eden_live / policy_.eden_limit(h.capacities(), false).real());
  }

  void size_young() {
    heap().lay_out(resized(heap().layout(), policy_.wish(), heap().used(), heap().bounds.young));
  }

  const Jvm& jvm_;
  ParallelTraits traits_;
  SizePolicy policy_;
  FullGcTrigger why_full_gc_;
  OverheadLimit overhead_;
  WorkerCount workers_;
  Bytes survivor_plab_;
  Bytes old_plab_;
  int max_threshold_;
  bool young_pause_comes_first_;
};

}  // namespace

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  return std::make_unique<Parallel>(simulation, jvm, scenario, registry,
                                    registry.plug_ins.get<ParallelCatalogs>(),
                                    scenario.plug_ins.get<ParallelChoices>());
}

}  // namespace heapcast::parallel
