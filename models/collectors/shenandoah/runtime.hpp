#pragma once

#include "models/collectors/shenandoah/free_set.hpp"
#include "models/collectors/shenandoah/pacer.hpp"
#include "models/collectors/shenandoah/pins.hpp"
#include "models/collectors/shenandoah/remarks.hpp"
#include "models/collectors/shenandoah/scope.hpp"
#include "models/jvm/costs.hpp"
#include "models/jvm/metaspace.hpp"
#include "models/jvm/worker_count.hpp"
#include "sim/simulation.hpp"

namespace heapcast::shenandoah {

/// What the parts of the collector share. Its members refer to each other, so it stays where it is built.
struct Runtime {
  Runtime(Simulation& run, const Jvm& jvm, const Costs& true_costs, double pinned_objects)
      : simulation(run),
        heap(run.heap()),
        settings(jvm),
        costs(true_costs),
        free(heap, settings),
        pacer(jvm),
        metaspace(jvm),
        pins(pinned_objects, run.random("shenandoah pins")),
        remarks(run, settings),
        concurrent_workers(jvm, "ConcGCThreads", 1),
        parallel_workers(jvm, "ParallelGCThreads", 1),
        noise(run.random("shenandoah costs")) {}
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Duration now() const { return simulation.now(); }
  int choose(WorkerCount& gang) const {
    return gang.choose(simulation.workload().threads(), heap.committed());
  }
  bool covers(const Region& region) const {
    return !is_young_only(scope) || region.generation == Generation::young;
  }
  bool cycle_unloads_classes() const {
    return settings.unloads_classes && (scope == Scope::whole_heap || scope == Scope::global);
  }
  Duration noisy(Duration work) { return work * noise.factor(costs.noise); }

  Simulation& simulation;
  Heap& heap;
  const Settings settings;
  const Costs costs;
  FreeSet free;
  Pacer pacer;
  Metaspace metaspace;
  Pins pins;
  Remarks remarks;
  WorkerCount concurrent_workers;
  WorkerCount parallel_workers;
  Random noise;
  Scope scope = settings.generational ? Scope::young : Scope::whole_heap;  ///< of the latest collection
  bool made_bad_progress = false;                                          ///< in the latest collection
};

}  // namespace heapcast::shenandoah
