#include "models/collectors/g1/state.hpp"

#include <algorithm>
#include <limits>

#include "models/predictors/world.hpp"

namespace heapcast::g1 {
namespace {

/// Refinement settles where the pending cards take their share of the pause goal.
CardTable card_table_for(const Jvm& jvm, const Costs& costs, double cpus) {
  const bool refines = jvm.integer("G1ConcRefinementThreads") > 0 &&
                       (!jvm.has("G1UseConcRefinement") || jvm.enabled("G1UseConcRefinement"));
  const double ms_per_card = to_ms(costs.scan_per_thousand_cards + costs.merge_per_thousand_cards) / 1000;
  if (!refines || ms_per_card <= 0) return CardTable(std::numeric_limits<double>::infinity());
  const double workers = jvm.real("ParallelGCThreads");
  const double budget_ms = jvm.real("MaxGCPauseMillis") * jvm.real("G1RSetUpdatingPauseTimePercent") / 100;
  const double least = workers * jvm.real("G1UpdateBufferSize");
  const double most = std::max(least, budget_ms * std::min(workers, cpus) / ms_per_card);
  return {most, traits_of(jvm.release().feature).refinement_limit_creeps ? least : most};
}

void count_regions(const Regions& regions, int Change<int>::*side, RegionCounts& counts) {
  counts.eden.*side = regions.eden_count();
  counts.survivor.*side = regions.survivor_count();
  counts.old.*side = regions.old_count();
  counts.archive.*side = regions.archive_count();
  counts.humongous.*side = regions.humongous_count();
}

}  // namespace

State::State(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
    : sim(simulation),
      heap(simulation.heap()),
      traits(traits_of(jvm.release().feature)),
      costs(scenario.costs),
      regions(heap, simulation.fates(), jvm.size("InitialHeapSize"), traits),
      policy(jvm, scenario, registry, regions),
      card_table(card_table_for(jvm, costs, simulation.timeline().cpus())),
      metaspace(jvm),
      parallel_workers(jvm, "ParallelGCThreads", 2),
      random(simulation.random("g1")),
      min_heap_(jvm.size("MinHeapSize")) {
  policy.eden_rates().watch(World(simulation, scenario));
}

PauseRecord State::begin_pause(int id, PauseKind kind, std::string_view cause) {
  sim.begin_pause();
  PauseRecord pause{.id = id, .kind = kind, .cause = std::string(cause), .start = sim.now()};
  pause.heap = HeapUsage{.used = {.before = heap.used()}};
  pause.metaspace = metaspace.change_since(metaspace.used());
  pause.insight.emplace();
  if (kind != PauseKind::remark && kind != PauseKind::cleanup) {
    count_regions(regions, &Change<int>::before, pause.regions.emplace());
  }
  return pause;
}

void State::stop_clock(PauseRecord& pause, Duration time, Duration cpu) {
  sim.spend_in_pause(time, cpu);
  pause.duration = sim.now() - pause.start;
  pause.cpu = CpuTimes{.user = cpu / costs.starvation};
  pause.heap->used.after = heap.used();
  pause.heap->committed = heap.committed();
  pause.metaspace = metaspace.change_since(pause.metaspace->used.before);
}

void State::end_pause(PauseRecord& pause) {
  if (pause.regions) {
    count_regions(regions, &Change<int>::after, *pause.regions);
    pause.regions->eden_target = policy.young_target().regions - regions.survivor_count();
    pause.regions->survivor_cap = last_survivor_cap;
    pause.spaces = spaces_of(*pause.regions, regions.size());
    last_collection_end = pause.end();
  }
  pause.insight->marking_threshold = policy.marking_threshold();
  sim.end_pause(pause);
  set_activity({});
}

void State::set_activity(Activity activity) {
  if (policy.phases().marking() && !activity.full) activity.old = Activity::Phase::marking;
  sim.set_activity(activity);
}

HeapSizingInputs State::sizing_inputs(Bytes request) const {
  return {.now = sim.now(),
          .committed = heap.committed(),
          .occupied = traits.resizes_by_used_bytes ? heap.used()
                                                   : regions.size() * (regions.committed() - regions.free()),
          .eden = regions.size() * regions.eden_count(),
          .request = request,
          .allocated = sim.allocated(),
          .live = known_live};
}

void State::resize_after_young_pause() {
  resize_to(policy.heap_sizing().after_young_pause(sizing_inputs({})));
}

void State::resize_after_remark_or_full_gc(Bytes request) {
  resize_to(policy.heap_sizing().after_remark_or_full_gc(sizing_inputs(request)));
}

void State::resize_to(Bytes committed) {
  const Bytes change = std::clamp(committed, min_heap_, regions.size() * heap.size()) - heap.committed();
  if (change.positive()) {
    regions.commit(static_cast<int>(ceil_div(change, regions.size())));
  } else {
    regions.uncommit(static_cast<int>(floor_div(-change, regions.size())));
  }
}

}  // namespace heapcast::g1
