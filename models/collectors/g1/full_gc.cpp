#include "models/collectors/g1/full_gc.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/g1/full_gc_time.hpp"
#include "models/jvm/work.hpp"
#include "sim/heap/slice_pile.hpp"
#include "sim/workers/gang_records.hpp"

namespace heapcast::g1 {

FullCollector::FullCollector(State& g1, MarkingCycle& marking, const Jvm& jvm)
    : g1_(g1),
      marking_(marking),
      stays_above_(g1.regions.size() * (100 - jvm.integer("MarkSweepDeadRatio")) / 100),
      waste_percent_(jvm.integer("G1HeapWastePercent")) {}

int FullCollector::choose_workers() {
  if (!g1_.traits.full_gc_is_parallel) return 1;
  const auto by_waste = static_cast<int>(2 * (g1_.regions.committed() * waste_percent_ / 100));
  const int in_use = g1_.regions.committed() - g1_.regions.free();
  return std::max(1, std::min({g1_.parallel_workers.choose(0, g1_.heap.committed()), by_waste, in_use}));
}

LiveData FullCollector::mark(std::vector<int>& movable, bool thorough) {
  LiveData total;
  const std::vector<int>& objects = g1_.regions.humongous_objects();
  for (std::size_t i = objects.size(); i-- > 0;) {
    const LiveData live = g1_.heap.reachable_in(objects[i], g1_.sim.fates());
    if (live.reference_arrays.positive()) total += live;
    if (live.bytes.positive()) {
      g1_.regions.notes(objects[i]).holder_is_old = true;
    } else {
      g1_.regions.release_humongous(objects[i]);
    }
  }
  for (int index = 0; index < g1_.heap.size(); ++index) {
    Region& region = g1_.heap[index];
    if (region.state == RegionState::empty_uncommitted || region.humongous()) continue;
    const LiveData live = g1_.heap.reachable_in(index, g1_.sim.fates());
    total += live;
    region.live = live.bytes;
    if (g1_.regions.notes(index).archive) continue;
    if (thorough || !g1_.traits.full_gc_leaves_dead_space || live.bytes <= stays_above_) {
      movable.push_back(index);
      continue;
    }
    g1_.heap.transition(index, RegionState::collection_set);
    g1_.regions.keep_as_old(index);
    for (Slice& slice : region.slices) {
      g1_.sim.fates().note_tenured(slice.fate);
      slice.age = 0;
    }
  }
  return total;
}

void FullCollector::compact(const std::vector<int>& queue) {
  Fates& fates = g1_.sim.fates();
  SlicePile pile(fates);
  auto destination = queue.begin();
  const auto fill_next = [&] {
    const Bytes bytes = std::min(pile.bytes(), g1_.regions.size());
    g1_.regions.open_old(*destination);
    g1_.heap.fill(*destination, Lab::shared, bytes);
    g1_.heap[*destination].live = bytes;
    pile.deal(bytes, g1_.heap[*destination++].slices);
  };
  for (const int source : queue) {
    if (g1_.heap[source].empty()) continue;
    for (Slice slice : g1_.heap[source].slices) {
      const Bytes live = fates.reachable(slice);
      if (!live.positive()) continue;
      fates.note_tenured(slice.fate);
      slice.age = 0;
      g1_.sim.costs_of(slice.site).copied += live;
      pile.add_survivors(slice, live);
    }
    g1_.regions.release(source);
    if (pile.bytes() >= g1_.regions.size()) fill_next();
  }
  if (pile.bytes().positive()) fill_next();
}

void FullCollector::compact_humongous_objects() {
  std::vector<int> objects = g1_.regions.humongous_objects();
  std::ranges::sort(objects);
  for (const int first : objects) {
    const Slice object = g1_.heap[first].slices.front();
    const int length = g1_.heap.humongous_length(first);
    g1_.regions.release_humongous(first);
    const int lowest = g1_.heap.lowest_empty_run(length, true);
    g1_.heap.place_humongous(lowest, object, Generation::old, true);
    g1_.regions.add_humongous(lowest);
    g1_.regions.notes(lowest).holder_is_old = true;
  }
}

void FullCollector::collect(std::string_view cause, bool thorough, Bytes request) {
  marking_.finish_root_scan();
  PauseRecord pause = g1_.begin_pause(g1_.sim.next_gc_id(), PauseKind::full, cause);
  g1_.set_activity({.global = Activity::Phase::evacuating, .full = true});
  pause.workers = choose_workers();
  g1_.regions.retire_young();
  g1_.regions.open_for_promotion = no_region;
  g1_.policy.candidates().clear();
  g1_.card_table.clear();
  const Duration walking = g1_.costs.full_gc_per_used_gib * (g1_.heap.used() / gib(1));
  const Duration clearing = g1_.costs.full_gc_per_committed_gib * (g1_.heap.committed() / gib(1));
  const Duration classes = g1_.costs.full_gc_per_class_mib * to_mib(g1_.metaspace.used());

  std::vector<int> movable;
  const LiveData live = mark(movable, thorough);
  // Each worker slides its own share of the regions, and so leaves one part-filled. A thorough one packs
  // those too.
  std::vector<std::vector<int>> queues(thorough ? 1 : pause.workers);
  for (std::size_t i = 0; i < movable.size(); ++i) queues[i % queues.size()].push_back(movable[i]);
  for (const std::vector<int>& queue : queues) compact(queue);
  if (thorough && g1_.traits.full_gc_moves_humongous) compact_humongous_objects();
  g1_.sim.fates().forget_dead_holders();
  g1_.metaspace.unload_and_resize();
  g1_.known_live = g1_.heap.used();
  g1_.resize_after_remark_or_full_gc(request);

  const Costs& costs = g1_.costs;
  const Duration faults = costs.first_touch_per_mib * to_mib(g1_.heap.take_first_touches());
  const Duration tracing = copying_work(costs, live) * costs.full_gc_factor + faults;
  const Duration work = tracing + walking + Duration(1);
  const GangSettings gang = gang_of(costs, pause.workers, g1_.sim.timeline().cpus());
  const GangResult played = run_gang(graph_work(costs, work), gang, g1_.random);
  const Duration shared = played.elapsed;
  const FullGcTerms terms{costs.full_gc_fixed, classes, shared * (tracing / work), shared * (walking / work),
                          clearing};
  const double noise = g1_.random.factor(costs.noise * costs.full_gc_noise_factor);
  g1_.stop_clock(pause, terms.total() * noise + Duration(1), (terms.total() - shared + work) * noise);
  const FullGcTimes phases = terms.phases(g1_.traits.full_gc_prepares_free_regions);
  pause.full_gc_times = {phases.tracing * noise, phases.moving * noise};
  pause.insight->copied = live.bytes;
  if (const Audience& audience = g1_.sim.audience(); audience.wants().workers)
    audience.tell(&Observer::on_workers, pause.id,
                  records_of(played, (terms.total() - shared) * (noise / 2), noise));
  g1_.policy.end_full_gc(pause);
  if (g1_.sim.audience().wants().reasons) {
    const YoungTarget& target = g1_.policy.young_target();
    pause.insight->reason = fmt::format("next young size {} region{}: {}", target.regions,
                                        target.regions == 1 ? "" : "s", target.reason);
  }
  g1_.end_pause(pause);
  marking_.abort();
}

}  // namespace heapcast::g1
