#include "models/collectors/parts/generations/generations.hpp"

#include <algorithm>
#include <utility>

#include "models/jvm/runtime_traits.hpp"

namespace heapcast::generations {

namespace {

// Eden and the lower survivor space may each end inside a region.
constexpr int spare_young_regions = 2;
// Under these collectors, earlier JDKs build what later ones map from the CDS archive.
constexpr int first_jdk_with_archived_objects = 21;

}  // namespace

Generations::Generations(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                         const OwnCosts& own_costs, const Bounds& generation_bounds)
    : sim(simulation),
      heap(simulation.heap()),
      costs(scenario.costs),
      own(own_costs),
      bounds(generation_bounds),
      eden(heap, Generation::young, {}),
      from(heap, Generation::young, {}),
      to(heap, Generation::young, {}),
      old(heap, Generation::old, bounds.old.initial),
      metaspace(jvm),
      random(simulation.random("generations")),
      growth_step_(std::max(jvm.size("MinHeapDeltaBytes"), bounds.alignment)),
      first_old_region_(regions_in(bounds.young.most) + spare_young_regions) {
  eden.place_at(0);
  old.place_at(first_old_region_);
  commit();
}

void Generations::add_start_up_objects(const Jvm& jvm) {
  constexpr float object_size = 48;  // a guess
  HeapSpace& space = jvm.release().feature >= first_jdk_with_archived_objects ? old : eden;
  space.append({.fate = sim.fates().add({}),
                .bytes = std::min(runtime_traits(jvm.jdk()).cds_heap_data, space.capacity() / 2),
                .object_size = object_size,
                .site = jvm_site},
               Lab::shared);
}

void Generations::lay_out(const YoungLayout& layout) {
  layout_ = layout;
  eden.resize(layout.eden);
  from.resize(layout.from.size());
  to.resize(layout.to.size());
  const bool from_is_upper = layout.from.start > layout.to.start;
  from.place_at(regions_in(layout.from.start) + (from_is_upper ? 1 : 0));
  to.place_at(regions_in(layout.to.start) + (from_is_upper ? 0 : 1));
  commit();
}

void Generations::swap_survivors() {
  std::swap(from, to);
  std::swap(layout_.from, layout_.to);
}

void Generations::resize_old(Bytes capacity) {
  old.resize(capacity);
  commit();
}

bool Generations::make_room_in_old(Bytes size) {
  const Bytes lacking = size - old.room();
  if (!lacking.positive()) return true;
  if (old.capacity() + lacking > bounds.old.most) return false;
  resize_old(std::min(bounds.old.most, old.capacity() + std::max(bounds.up(lacking), growth_step_)));
  return true;
}

void Generations::commit_range(int first, int& committed, int wanted) {
  for (; committed < wanted; ++committed) {
    if (heap[first + committed].state == RegionState::empty_uncommitted)
      heap.transition(first + committed, RegionState::empty_committed);
  }
  for (; committed > wanted; --committed)
    heap.transition(first + committed - 1, RegionState::empty_uncommitted);
}

void Generations::commit() {
  commit_range(0, young_regions_, regions_in(layout_.size) + spare_young_regions);
  commit_range(first_old_region_, old_regions_, regions_in(old.capacity()));
  peak_committed_ = std::max(peak_committed_, committed());
}

PromotionOutlook Generations::outlook(Bytes expected) const {
  return {.expected = expected,
          .young_used = young_used(),
          .old_used = old.used(),
          .old_committed = old.capacity(),
          .old_most = bounds.old.most};
}

/// As a JVM does, it leaves out the spare survivor space.
void Generations::note_sizes(PauseRecord& pause, bool after) const {
  const auto note = [after](auto& change, auto value) { (after ? change.after : change.before) = value; };
  note(pause.spaces->eden, eden.used());
  note(pause.spaces->survivor, from.used());
  note(pause.spaces->old, old.used());
  note(pause.heap->used, eden.used() + from.used() + old.used());
  note(*pause.capacities, capacities());
}

PauseRecord Generations::begin_pause(PauseKind kind, std::string_view cause) {
  sim.begin_pause();
  PauseRecord pause{.id = sim.next_gc_id(), .kind = kind, .cause = std::string(cause), .start = sim.now()};
  pause.heap.emplace();
  pause.insight.emplace();
  pause.capacities.emplace();
  pause.spaces = Spaces{.survivor_capacity = to.capacity()};
  pause.metaspace = metaspace.change_since(metaspace.used());
  note_sizes(pause, false);
  return pause;
}

void Generations::stop_clock(PauseRecord& pause, Duration time, Duration cpu) {
  sim.spend_in_pause(std::max(time, Duration(1)), cpu);
  pause.duration = sim.now() - pause.start;
  pause.cpu = CpuTimes{.user = cpu / costs.starvation};
}

void Generations::end_pause(PauseRecord& pause) {
  note_sizes(pause, true);
  pause.spaces->eden_capacity = eden.capacity();
  pause.heap->committed = eden.capacity() + from.capacity() + old.capacity();
  pause.metaspace = metaspace.change_since(pause.metaspace->used.before);
  sim.end_pause(pause);
  sim.set_activity({});
}

Duration Generations::page_faults(Bytes written) {
  return costs.first_touch_per_mib * to_mib(std::min(heap.take_first_touches(), written));
}

}  // namespace heapcast::generations
