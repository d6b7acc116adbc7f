#include "models/collectors/shenandoah/collector.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/control.hpp"
#include "models/collectors/shenandoah/generational/old_generation.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/runtime_traits.hpp"

namespace heapcast::shenandoah {
namespace {

// A paced program goes on in steps of this share of the free heap, or of one buffer per thread.
constexpr int paced_steps_per_free_heap = 128;
constexpr Duration shortest_stall = microseconds(20);
constexpr Duration wakeup_period = milliseconds(10);  // HotSpot's, where stalled threads do not retry
// A real JVM would go on thrashing. The run ends as out of memory instead.
constexpr int most_futile_collections = 100;

Runtime& with_initial_heap(Runtime& runtime, const Jvm& jvm) {
  Heap& heap = runtime.heap;
  const std::int64_t committed = floor_div(jvm.size("InitialHeapSize"), heap.region_size());
  for (int index = 0; index < committed; ++index) heap.transition(index, RegionState::empty_committed);
  if (runtime.settings.traits.loads_cds_heap_data) {
    const FateId forever = runtime.simulation.fates().add({});
    constexpr float archived_object_size = 40;  // a guess: mostly strings
    Bytes left = std::min(runtime_traits(jvm.jdk()).cds_heap_data, runtime.settings.capacity / 4);
    for (int index = 0; left.positive(); ++index, left -= heap.region_size()) {
      const Bytes part = std::min(left, heap.region_size());
      heap.open(index, Generation::young);
      heap.fill(index, Lab::shared, part);
      heap[index].slices.push_back(
          {.fate = forever, .bytes = part, .object_size = archived_object_size, .site = jvm_site});
    }
  }
  runtime.free.rebuild();
  const bool has_barriers = runtime.settings.style != Style::passive;
  runtime.simulation.timeline().set_program_slowdown(has_barriers ? runtime.costs.shenandoah.barrier_slowdown
                                                                  : 1);
  return runtime;
}

double pinned_objects_of(const Scenario& scenario) {
  const auto* statistical = std::get_if<StatisticalSpec>(&scenario.workload);
  return statistical != nullptr ? statistical->pinned_objects : 0;
}

/// The program's side of the collector: allocation, its pacing, and its failure.
class Shenandoah final : public Collector {
 public:
  Shenandoah(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
      : runtime_(simulation, jvm, scenario.costs, pinned_objects_of(scenario)),
        control_(with_initial_heap(runtime_, jvm), jvm,
                 registry.shenandoah_triggers.make(scenario.heuristics.shenandoah_trigger, jvm)),
        tlabs_(runtime_.settings.tlabs),
        wakeups_(simulation.random("shenandoah pacer")) {}

  Bytes room() const override {
    const Bytes free = runtime_.free.available();
    const Bytes step = std::max(tlabs_.size() * threads(), free / paced_steps_per_free_heap);
    const Bytes until_poll = std::max(control_.room(), runtime_.heap.region_size());
    return tlabs_.objects_in(std::min({free, until_poll, runtime_.pacer.allowance() + step}));
  }

  Bytes largest_ordinary_object() const override { return runtime_.settings.largest_ordinary_object; }

  void allocate(const Batch& batch) override {
    const Bytes before = begin_allocation();
    BatchCursor cursor{batch, tlabs_.footprint_of(batch.bytes)};
    while (cursor.left().positive()) {
      int region = runtime_.free.region_for_buffers();
      if (region == no_region) region = insist([this] { return runtime_.free.region_for_buffers(); }, {});
      runtime_.free.taken(region, runtime_.simulation.place(cursor, region));
    }
    end_allocation(before, tlabs_.size());
  }

  void allocate(const LargeObject& object) override {
    const Bytes before = begin_allocation();
    const bool humongous = object.size > largest_ordinary_object();
    const auto find = [&] {
      return humongous ? runtime_.free.take_run(object.size) : runtime_.free.region_for_object(object.size);
    };
    int region = find();
    if (region == no_region) region = insist(find, object.size);
    if (humongous) {
      runtime_.simulation.place_humongous(object, region, Generation::young, false);
    } else {
      runtime_.simulation.place(object, region);
      runtime_.free.taken(region, object.size);
    }
    end_allocation(before, std::max(object.size, tlabs_.size()));
  }

  // The garbage was another collector's, or is what this one leaves until it needs the room.
  void inherit(const Batch& batch, Bytes /*committed*/) override {
    Bytes live;
    for (const Cohort& cohort : batch.cohorts) live += cohort.bytes;
    if (!live.positive()) return;
    BatchCursor cursor{batch, std::max(live, std::min(batch.bytes, runtime_.free.available() / 2))};
    while (cursor.left().positive()) {
      const int region = runtime_.free.region_for_buffers();
      if (region == no_region) throw OutOfMemory();
      runtime_.free.taken(region, runtime_.simulation.place(cursor, region));
    }
    control_.notice_inheritance();
  }

  void dirty_cards(double cards) override { control_.collection().dirty_cards(cards); }

  void load_classes(Bytes metaspace) override {
    if (runtime_.metaspace.crosses_limit(metaspace)) {
      control_.request(cause::metadata_last_resort, false, true);
      if (runtime_.metaspace.crosses_limit(metaspace)) throw OutOfMemory();
    }
    if (runtime_.metaspace.crosses_threshold(metaspace)) control_.notice_metaspace_pressure();
    runtime_.metaspace.load(metaspace);
  }

  void drop_classes(Bytes metaspace) override { runtime_.metaspace.drop(metaspace); }

  void request_collection(std::string_view cause) override {
    const cause::Request request = cause::request_for(cause);
    // Shenandoah pins instead of locking the collector out, and has a periodic cycle of its own.
    if (request == cause::Request::young || cause == cause::periodic) return;
    if (cause == cause::metadata) return control_.notice_metaspace_pressure();
    if (request == cause::Request::by_user && runtime_.settings.explicit_disabled) return;
    const bool by_jvm = request == cause::Request::concurrent || cause == cause::metadata_last_resort;
    control_.request(cause, !by_jvm, !by_jvm);
  }

  void describe(RunEnd& end) const override {
    if (const OldGeneration* old = control_.collection().old()) end.promoted_outside_pauses = old->promoted();
    end.metaspace_used = runtime_.metaspace.used();
    end.metaspace_committed = runtime_.metaspace.committed();
  }

 private:
  double threads() const { return std::max(1.0, runtime_.simulation.busy_threads()); }

  Bytes begin_allocation() {
    control_.cycle().catch_up();
    if (runtime_.free.available() > sized_for_ || threads() > sized_threads_) {
      // Buffers are resized whenever the free set is rebuilt.
      tlabs_.resize(std::max(runtime_.free.available(), runtime_.settings.min_free), threads());
      sized_threads_ = threads();
    }
    sized_for_ = runtime_.free.available();
    return runtime_.free.allocated();
  }

  void end_allocation(Bytes allocated_before, Bytes request_size) {
    control_.notice_allocation();
    const Bytes uncovered = runtime_.pacer.charge(runtime_.free.allocated() - allocated_before);
    if (uncovered.positive()) pace(uncovered / request_size);
  }

  /// Each request waits for the budget, but not beyond the pacer's limit. The threads wait side by side.
  void pace(double requests) {
    const Duration start = runtime_.now();
    const Duration delay = runtime_.pacer.longest_delay();
    const Duration deadline = start + delay * (requests / threads());
    while (runtime_.pacer.debt().positive() && runtime_.now() < deadline) {
      const Duration needed = std::max(control_.cycle().time_to_earn(runtime_.pacer.debt()), shortest_stall);
      wait(start, std::min(needed, deadline - runtime_.now()));
      control_.cycle().catch_up();
    }
    if (runtime_.settings.traits.pacer_retries) return;
    const Duration woken = std::min(deadline, runtime_.now() + wakeup_period * wakeups_.uniform());
    while (runtime_.now() < woken) wait(start, woken - runtime_.now());
  }

  void wait(Duration since, Duration longest) {
    const Duration waited = std::min(longest, runtime_.simulation.timeline().time_to_next_event());
    control_.notice_pacing(waited, threads());
    runtime_.simulation.stall_in({StallCause::pacing, since}, waited);
  }

  /// Collects until `find` gives a region. `size` is 0 for a buffer.
  template <class Find>
  int insist(const Find& find, Bytes size) {
    // A buffer that cannot be had is asked for again as the single object.
    for (int round = size.positive() ? 1 : 0; round < 2; ++round) {
      bool had_full_gc = false;
      for (std::int64_t collections = 1; control_.futile_collections() < most_futile_collections;
           ++collections) {
        const PauseOutcome outcome = size.positive() || round > 0
                                         ? control_.handle_failure("Shared", std::max(size, word_size * 2))
                                         : control_.handle_failure("TLAB", tlabs_.size());
        if (const int region = find(); region != no_region) return region;
        had_full_gc = had_full_gc || outcome.result.kind != CollectionResult::Kind::degenerated;
        if (gives_up(collections, had_full_gc, outcome.good_progress)) break;
      }
    }
    throw OutOfMemory();
  }

  bool gives_up(std::int64_t collections, bool had_full_gc, bool good_progress) const {
    const Settings& settings = runtime_.settings;
    if (collections >= most_futile_collections) return true;
    switch (settings.traits.give_up) {
      case GiveUp::after_futile_collections:
        return !good_progress && collections > settings.degenerations_before_full;
      case GiveUp::after_futile_full_gc:
        return !good_progress && had_full_gc;
      case GiveUp::after_any_full_gc:
        break;
    }
    return had_full_gc;
  }

  Runtime runtime_;
  Control control_;
  Tlabs tlabs_;
  Bytes sized_for_;
  double sized_threads_ = 0;
  Random wakeups_;
};

}  // namespace

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  return std::make_unique<Shenandoah>(simulation, jvm, scenario, registry);
}

}  // namespace heapcast::shenandoah
