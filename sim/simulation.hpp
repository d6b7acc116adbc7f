#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/audience.hpp"
#include "sim/collector.hpp"
#include "sim/core/random.hpp"
#include "sim/heap/heap.hpp"
#include "sim/timeline.hpp"
#include "sim/workload.hpp"

namespace heapcast {

class HeapSpace;

struct SimulationSettings {
  std::uint64_t seed = 1;
  double cpus = 1;
  Duration first_touch_per_mib;
  bool check_invariants = false;
  double starvation = 1;  ///< of the time that the collector works, it has a CPU for one part in this many
  // Each may be null, and must outlive the simulation.
  CpuQuota* quota = nullptr;
  RequestQueue* requests = nullptr;
};

/// What the collector did with one site's objects.
struct SiteCosts {
  Bytes copied;
  Bytes promoted;
  Bytes humongous;
};

/// One run: the world that a workload and a collector act on, and the loop that drives them.
class Simulation final : private Mutator {
 public:
  Simulation(const SimulationSettings& settings, Heap heap, Workload& workload,
             std::vector<Observer*> observers);

  /// Throws InputError if the program stops making progress.
  RunEnd run(Collector& collector);

  // The rest is for the collector.
  Timeline& timeline() { return timeline_; }
  Duration now() const { return timeline_.now(); }
  Heap& heap() { return heap_; }
  Fates& fates() override { return fates_; }
  const Workload& workload() const { return workload_; }
  const Audience& audience() const { return audience_; }
  /// Objects so far, without waste.
  Bytes allocated() const { return allocated_; }
  /// Those of the program that were running in its latest step.
  double busy_threads() const { return busy_threads_; }
  Random random(std::string_view name) const { return {settings_.seed, name}; }
  int next_gc_id() { return next_gc_id_++; }
  SiteCosts& costs_of(SiteId site) {
    if (site == jvm_site) return jvm_costs_;
    if (site >= site_costs_.size()) site_costs_.resize(site + 1);
    return site_costs_[site];
  }

  /// Lays as much of the batch as fits, and at most `limit`, into an open region. Returns the space taken.
  Bytes place(BatchCursor& cursor, int region, Bytes limit = Bytes::unlimited());
  /// Lays an object that fits into an open region.
  void place(const LargeObject& object, int region);
  void place_humongous(const LargeObject& object, int first, Generation generation, bool padded);
  /// Lays as much of the batch as fits into a space. Returns the room taken.
  Bytes place_in(HeapSpace& space, BatchCursor& cursor);
  /// Lays an object that fits into a space, however many regions it spans.
  void place_in(HeapSpace& space, const LargeObject& object);

  /// For a collector that lays the object down itself.
  Slice slice_of(const LargeObject& object);

  /// Call before a pause changes the heap.
  void begin_pause();
  /// Lets the pause's time pass, in which its workers use `cpu`. A CPU quota may make it longer.
  void spend_in_pause(Duration time, Duration cpu);
  /// Tells the observers, and checks the invariants if that was asked for.
  void end_pause(const PauseRecord& pause);
  /// Blocks the program until the next event or for `longest`, then fires what is due.
  void stall_in(const ProgramWait& wait, Duration longest);
  /// Blocks the program, event after event, for as long as `waiting()` holds.
  template <class Condition>
  void stall_while(const ProgramWait& wait, const Condition& waiting) {
    while (waiting()) stall_in(wait, Duration::unlimited());
  }
  /// `stall_in` a wait of its own, whose cause is unknown.
  void stall(Duration longest);

  /// Notes what the collector does from now on, and shows the heap to observers that want it.
  void set_activity(const Activity& activity);
  const Activity& activity() const { return activity_; }
  /// For a heap whose regions only stand for addresses: eden, from, to and old, which must outlive the run.
  void show_spaces(const std::array<const HeapSpace*, 4>& spaces) { spaces_ = spaces; }

 private:
  Budget budget() const override;
  Duration execute(const Work& work) override;
  void allocate(const Batch& batch) override;
  void allocate(const LargeObject& object) override;
  void inherit(const Batch& batch, Bytes committed) override { collector_->inherit(batch, committed); }
  void dirty_cards(double cards) override { collector_->dirty_cards(cards); }
  void load_classes(Bytes metaspace) override {
    loading_classes_ = true;
    collector_->load_classes(metaspace);
    loading_classes_ = false;
  }
  void drop_classes(Bytes metaspace) override { collector_->drop_classes(metaspace); }
  void request_collection(std::string_view cause) override { collector_->request_collection(cause); }

  void run_program();
  void show_heap(Duration time, bool periodic);
  /// None without spaces.
  std::optional<SpaceSizes> of_spaces(Bytes (HeapSpace::*size)() const) const;
  RunEnd summarise(Outcome outcome);

  SimulationSettings settings_;
  Timeline timeline_;
  Heap heap_;
  Fates fates_;
  Workload& workload_;
  Collector* collector_ = nullptr;
  Audience audience_;
  std::vector<SiteCosts> site_costs_;
  SiteCosts jvm_costs_;
  Activity activity_;
  int next_gc_id_ = 0;
  bool loading_classes_ = false;
  std::uint64_t dither_key_;
  std::uint64_t placements_ = 0;
  Bytes allocated_;
  double busy_threads_ = 1;
  Duration executed_;         ///< the program's own time
  Duration page_fault_debt_;  ///< CPU time that the program owes for first touches
  Duration pause_cpu_;
  Duration stalled_;
  Duration step_start_;  ///< a batch was really allocated between this and now
  Duration last_pause_end_;
  Bytes reachable_before_pause_;
  std::array<const HeapSpace*, 4> spaces_{};
};

}  // namespace heapcast
