#include "models/collectors/cms/replay.hpp"

#include <algorithm>
#include <optional>

#include "models/collectors/cms/events.hpp"
#include "models/collectors/parts/age_tenuring.hpp"
#include "models/collectors/parts/generations/collector.hpp"
#include "models/collectors/registry.hpp"
#include "models/jvm/causes.hpp"

namespace heapcast::cms {

namespace {

class Replay final : public generations::TwoGenerationCollector {
 public:
  Replay(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
      : TwoGenerationCollector(
            {simulation, jvm, scenario, own_costs(), generations::bounds_of(jvm, space_alignment)}, jvm,
            scenario, registry,
            [](const generations::OldSurvey&) {
              return generations::Prefix{0, "all is compacted"};
            }),
        logged_(scenario.plug_ins.get<LoggedCycles>()),
        tenuring_(jvm),
        survivor_ratio_(jvm.integer("SurvivorRatio")),
        most_used_share_(std::max(0.01, 1 - jvm.real("MinHeapFreeRatio") / 100)),
        workers_(static_cast<int>(jvm.integer("ParallelGCThreads"))),
        threshold_(static_cast<int>(jvm.integer("MaxTenuringThreshold"))),
        next_cycle_at_(logged_.first_at.positive() ? logged_.first_at : Bytes::unlimited()) {
    begin_with_young(heap().bounds.young.initial);
    heap().add_start_up_objects(jvm);
  }

 private:
  HeapSpace& find_room(Bytes request) override {
    if (request > heap().eden.capacity() && heap().make_room_in_old(request)) return heap().old;
    collect_young_or_all(cause::allocation_failure);
    if (HeapSpace* space = space_with_room(request)) return *space;
    collect_all(cause::allocation_failure, true);
    if (HeapSpace* space = space_with_room(request)) return *space;
    throw OutOfMemory();
  }

  void collect_young_or_all(std::string_view cause) override {
    if (heap().to.used().positive()) return collect_all(cause, false);
    PauseRecord pause = heap().begin_pause(PauseKind::young, cause);
    const generations::Scavenged result = scavenger().run(pause, {workers_, threshold_});
    if (!result.failed) {
      pause.ages = result.ages;
      pause.tenuring = tenuring_.decide(heap().from.capacity(), result.ages);
      threshold_ = pause.tenuring->threshold;
    }
    end_pause(pause);
    if (result.failed) return collect_all(cause, false);
    if (!cycle_ && heap().old.used() >= next_cycle_at_) begin_cycle();
  }

  void collect_all(std::string_view cause, bool thorough) override {
    if (cause == cause::metadata && !heap().metaspace.crosses_limit({}))
      return cycle_ ? void() : begin_cycle();
    PauseRecord pause = heap().begin_pause(PauseKind::full, cause);
    compactor().run(pause, {.thorough = thorough});
    grow_old();
    if (!heap().young_used().positive()) {
      const generations::Bounds& bounds = heap().bounds;
      const Bytes young = bounds.up(bounds.young.most * (heap().old.capacity() / bounds.old.most));
      begin_with_young(std::clamp(young, heap().layout().size, bounds.young.most));
    }
    end_pause(pause);
    if (cycle_) end_cycle(CycleOutcome::cancelled);
  }

  void begin_with_young(Bytes size) override {
    const Bytes survivor = std::max(heap().bounds.down(size / (survivor_ratio_ + 2)), space_alignment);
    const Bytes eden = size - survivor * 2;
    heap().lay_out(
        {.size = size, .eden = eden, .from = {eden, eden + survivor}, .to = {eden + survivor, size}});
    size_tlabs();
  }

  void begin_cycle() {
    Simulation& sim = heap().sim;
    cycle_ = CycleRecord{.id = sim.next_gc_id(), .start = sim.now()};
    sim.audience().tell(&Observer::on_cycle_start, *cycle_);
    next_cycle_at_ = logged_.later_at;
    garbage_ = compactor().old_garbage();
    marking_pause(event::initial_mark, logged_.initial_mark);
    timer_ = sim.timeline().after(logged_.length, [this] {
      marking_pause(event::remark, logged_.remark);
      compactor().sweep_old(garbage_);
      const PhaseRecord sweep{.id = cycle_->id, .name = std::string(event::sweep), .start = heap().sim.now()};
      heap().sim.audience().tell(&Observer::on_phase, sweep);
      heap().metaspace.unload_and_resize();
      grow_old();
      end_cycle(CycleOutcome::completed);
    });
  }

  void marking_pause(const PauseEvent& event, Duration time) {
    Simulation& sim = heap().sim;
    sim.begin_pause();
    PauseRecord pause{.id = cycle_->id, .kind = event.kind, .start = sim.now(), .own_roles = event.roles};
    heap().stop_clock(pause, time, time);
    sim.end_pause(pause);
  }

  void end_cycle(CycleOutcome outcome) {
    Simulation& sim = heap().sim;
    if (outcome == CycleOutcome::cancelled) sim.timeline().cancel(timer_);
    cycle_->outcome = outcome;
    cycle_->duration = sim.now() - cycle_->start;
    sim.audience().tell(&Observer::on_cycle, *cycle_);
    cycle_.reset();
  }

  void grow_old() {
    const Bytes wanted = heap().bounds.up(heap().old.used() / most_used_share_);
    heap().resize_old(std::clamp(wanted, heap().old.capacity(), heap().bounds.old.most));
  }

  LoggedCycles logged_;
  AgeTenuring tenuring_;
  std::int64_t survivor_ratio_;
  double most_used_share_;
  int workers_;
  int threshold_;
  Bytes next_cycle_at_;
  std::optional<CycleRecord> cycle_;
  Bytes garbage_;  ///< as the cycle began, which is all that it frees
  EventQueue::Id timer_ = 0;
};

}  // namespace

generations::OwnCosts own_costs() {
  return generations::with_single_threaded_full_gc({.fixed_factor = 0.3,
                                                    .roots_factor = 0.6,
                                                    .copying_factor = 1.7,
                                                    .card_factor = 0.75,
                                                    .card_table_per_gib = milliseconds(2)});
}

std::unique_ptr<Collector> make_replay(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                       const Registry& registry) {
  return std::make_unique<Replay>(simulation, jvm, scenario, registry);
}

}  // namespace heapcast::cms
