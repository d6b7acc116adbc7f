#pragma once

#include <string_view>

#include "models/collectors/g1/card_table.hpp"
#include "models/collectors/g1/policy.hpp"
#include "models/jvm/metaspace.hpp"
#include "models/jvm/worker_count.hpp"
#include "sim/simulation.hpp"

namespace heapcast::g1 {

/// What the parts of a running G1 share.
class State {
 public:
  State(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry);

  /// Starts a record with the heap as it stands.
  PauseRecord begin_pause(int id, PauseKind kind, std::string_view cause);
  /// Lets the pause's time pass, and completes the record but for the young target.
  void stop_clock(PauseRecord& pause, Duration time, Duration cpu);
  /// Tells the observers.
  void end_pause(PauseRecord& pause);

  void resize_after_young_pause();
  void resize_after_remark_or_full_gc(Bytes request);
  /// Marking shows in region traces whatever pause is running.
  void set_activity(Activity activity);

  Cards cards() const { return card_table.cards(regions.non_young()); }
  Duration with_noise(Duration work) { return work * random.factor(costs.noise); }

  Simulation& sim;
  Heap& heap;
  const JdkTraits& traits;
  const Costs costs;
  Regions regions;
  Policy policy;
  CardTable card_table;
  Metaspace metaspace;
  WorkerCount parallel_workers;
  Random random;
  Bytes known_live;  ///< as the last marking or Full GC found it
  Duration last_collection_end;
  int last_survivor_cap = 0;
  bool survivors_overflowed = false;  ///< or failed to be copied, in the last young pause

 private:
  HeapSizingInputs sizing_inputs(Bytes request) const;
  void resize_to(Bytes committed);

  Bytes min_heap_;
};

}  // namespace heapcast::g1
