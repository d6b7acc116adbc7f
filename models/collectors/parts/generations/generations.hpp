#pragma once

#include <string_view>

#include "models/collectors/parts/card_count.hpp"
#include "models/collectors/parts/generations/costs.hpp"
#include "models/collectors/parts/generations/rules.hpp"
#include "models/jvm/metaspace.hpp"
#include "sim/heap/heap_space.hpp"
#include "sim/simulation.hpp"

namespace heapcast::generations {

/// A heap of eden, two survivor spaces and an old generation, with what pauses need around it. The regions
/// lie in the order of the addresses, the young generation first.
class Generations {
 public:
  Generations(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const OwnCosts& own_costs,
              const Bounds& bounds);

  Simulation& sim;
  Heap& heap;
  const Costs& costs;
  const OwnCosts own;
  const Bounds bounds;
  HeapSpace eden;
  HeapSpace from;
  HeapSpace to;
  HeapSpace old;
  CardCount cards;
  Metaspace metaspace;
  Random random;

  const YoungLayout& layout() const { return layout_; }
  /// A survivor space that holds data must keep its start.
  void lay_out(const YoungLayout& layout);
  /// What the JVM makes before the program begins. Eden must have its size.
  void add_start_up_objects(const Jvm& jvm);
  void swap_survivors();
  void resize_old(Bytes capacity);
  /// Grows the old generation if that makes room for so much. Returns whether there is room.
  bool make_room_in_old(Bytes size);
  Bytes growth_step() const { return growth_step_; }
  /// After the old space has grown by itself.
  void commit();

  Bytes young_used() const { return eden.used() + from.used() + to.used(); }
  SpaceSizes capacities() const { return {eden.capacity(), from.capacity(), to.capacity(), old.capacity()}; }
  SpaceSizes used() const { return {eden.used(), from.used(), to.used(), old.used()}; }
  Bytes committed() const { return layout_.size + old.capacity(); }
  Bytes peak_committed() const { return peak_committed_; }
  PromotionOutlook outlook(Bytes expected) const;

  PauseRecord begin_pause(PauseKind kind, std::string_view cause);
  void stop_clock(PauseRecord& pause, Duration time, Duration cpu);
  /// Once the spaces have their new sizes.
  void end_pause(PauseRecord& pause);
  /// The CPU time of the page faults in a pause that wrote so much.
  Duration page_faults(Bytes written);

 private:
  int regions_in(Bytes size) const { return static_cast<int>(ceil_div(size, heap.region_size())); }
  void commit_range(int first, int& committed, int wanted);
  void note_sizes(PauseRecord& pause, bool after) const;

  Bytes growth_step_;
  YoungLayout layout_;
  int first_old_region_;
  int young_regions_ = 0;  ///< committed, as are the next
  int old_regions_ = 0;
  Bytes peak_committed_;
};

}  // namespace heapcast::generations
