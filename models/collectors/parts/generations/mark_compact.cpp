#include "models/collectors/parts/generations/mark_compact.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "models/jvm/causes.hpp"
#include "models/jvm/work.hpp"
#include "sim/heap/slice_pile.hpp"
#include "sim/workers/gang_records.hpp"

namespace heapcast::generations {

namespace {

/// Lays live data down in the order in which it comes, filling one space after another.
class Slide {
 public:
  explicit Slide(Generations& heap)
      : heap_(heap), spaces_{&heap.old, &heap.eden, &heap.from, &heap.to}, pile_(heap.sim.fates()) {}

  void add(const std::vector<Slice>& slices) {
    for (const Slice& slice : slices) pile_.add(slice);
    lay_down(heap_.heap.region_size());
  }
  void finish() { lay_down(Bytes(1)); }

 private:
  void lay_down(Bytes least) {
    while (pile_.bytes() >= least) {
      while (!spaces_.at(filling_)->room().positive()) ++filling_;
      HeapSpace& space = *spaces_.at(filling_);
      const int index = space.top_region();
      Region& region = heap_.heap[index];
      const Bytes bytes = std::min({pile_.bytes(), space.room(), heap_.heap.room_in(index)});
      pile_.deal(bytes, region.slices);
      heap_.heap.fill(index, filling_ == 0 ? Lab::plab : Lab::shared, bytes);
      space.note_filled(bytes);
      region.live += bytes;
      if (filling_ > 0) continue;
      for (const Slice& slice : region.slices) heap_.sim.fates().note_tenured(slice.fate);
    }
  }

  Generations& heap_;
  std::array<HeapSpace*, 4> spaces_;
  std::size_t filling_ = 0;
  SlicePile pile_;
};

/// Takes the live data out of the regions above the lowest `kept`, region by region.
void lift(Generations& heap, HeapSpace& space, std::size_t kept, std::vector<std::vector<Slice>>& lifted,
          LiveData& moved) {
  const Fates& fates = heap.sim.fates();
  for (const int region : std::span(space.regions()).subspan(kept)) {
    std::vector<Slice> alive;
    for (Slice slice : heap.heap[region].slices) {
      const Bytes live = fates.reachable(slice);
      if (!live.positive()) continue;
      fates.settle(slice, live);
      slice.age = 0;
      moved.add(slice, live);
      heap.sim.costs_of(slice.site).copied += live;
      alive.push_back(slice);
    }
    if (!alive.empty()) lifted.push_back(std::move(alive));
  }
  space.reclaim_above(kept);
}

}  // namespace

std::string_view MarkCompact::run(PauseRecord& pause, const FullGcPlan& plan) {
  FullGcWork work{
      .used = heap_.heap.used(), .committed = heap_.committed(), .metaspace = heap_.metaspace.used()};
  std::vector<OldSurvey::Part> parts;
  for (const int index : heap_.old.regions()) {
    const LiveData live = heap_.heap.reachable_in(index, heap_.sim.fates());
    work.live += live;
    heap_.heap[index].live = live.bytes;
    parts.push_back({live.bytes, heap_.heap[index].used - live.bytes});
  }
  heap_.sim.set_activity({.global = Activity::Phase::evacuating, .full = true});

  std::vector<std::vector<Slice>> young;
  for (HeapSpace* space : {&heap_.eden, &heap_.from, &heap_.to}) lift(heap_, *space, 0, young, work.moved);
  work.live += work.moved;
  const Prefix prefix =
      choose_prefix_({.parts = parts,
                      .committed = heap_.old.capacity(),
                      .live_in_heap = work.live.bytes,
                      .number = ++collections_,
                      .thorough = plan.thorough,
                      .asked_for = cause::request_for(pause.cause) == cause::Request::by_user});
  std::vector<std::vector<Slice>> old;
  lift(heap_, heap_.old, std::min(prefix.parts, parts.size()), old, work.moved);
  Slide slide(heap_);
  for (const auto* lifted : {&old, &young}) {
    for (const std::vector<Slice>& slices : *lifted) slide.add(slices);
  }
  slide.finish();

  heap_.cards = {};
  heap_.sim.fates().forget_dead_holders();
  heap_.metaspace.unload_and_resize();
  pause.workers = plan.workers;
  pause.insight->copied = work.moved.bytes;
  stop_clock(pause, work);
  return prefix.reason;
}

Bytes MarkCompact::old_garbage() const {
  Bytes garbage = heap_.old.used();
  for (const int index : heap_.old.regions())
    garbage -= heap_.heap.reachable_in(index, heap_.sim.fates()).bytes;
  return garbage;
}

void MarkCompact::sweep_old(Bytes garbage) {
  std::size_t kept = heap_.old.regions().size();
  while (kept > 0 && garbage.positive()) {
    const int index = heap_.old.regions()[--kept];
    garbage -= heap_.heap[index].used - heap_.heap.reachable_in(index, heap_.sim.fates()).bytes;
  }
  std::vector<std::vector<Slice>> lifted;
  LiveData moved;
  lift(heap_, heap_.old, kept, lifted, moved);
  Slide slide(heap_);
  for (const std::vector<Slice>& slices : lifted) slide.add(slices);
  slide.finish();
  heap_.sim.fates().forget_dead_holders();
}

void MarkCompact::stop_clock(PauseRecord& pause, const FullGcWork& work) {
  const Costs& costs = heap_.costs;
  FullGcCost cost = cost_of(work, costs, heap_.own);
  cost.moved += heap_.page_faults(work.moved.bytes) + Duration(1);
  const GangSettings gang = gang_of(costs, pause.workers, heap_.sim.timeline().cpus());
  const GangResult played = run_gang(graph_work(costs, cost.shared()), gang, heap_.random);
  const FullGcCost elapsed = cost.elapsed(played.elapsed / cost.shared());
  const double noise = heap_.random.factor(costs.noise * costs.full_gc_noise_factor);
  heap_.stop_clock(pause, elapsed.total() * noise, cost.total() * noise);
  const FullGcTimes phases = elapsed.phases(heap_.own);
  pause.full_gc_times = {phases.tracing * noise, phases.moving * noise};
  if (const Audience& audience = heap_.sim.audience(); audience.wants().workers)
    audience.tell(&Observer::on_workers, pause.id,
                  records_of(played, (elapsed.total() - played.elapsed) * (noise / 2), noise));
}

}  // namespace heapcast::generations
