#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "models/resident_memory.hpp"
#include "sim/observer.hpp"

namespace heapcast {

class Jvm;
struct Scenario;

/// The headline figures of a run, simulated or real. What its records do not show is left empty.
struct Summary {
  Outcome outcome = Outcome::completed;
  Duration elapsed;
  Duration program_time;  ///< of a simulated run: with enough CPUs and no collector

  /// GC(n) numbers that reclaimed memory: G1's young, mixed and full pauses, and Shenandoah's cycles.
  /// A cancelled cycle and the pause that ends it are one collection.
  std::int64_t collections = 0;
  std::int64_t pauses = 0;
  std::array<std::int64_t, pause_kind_count> pauses_by_kind{};
  std::int64_t cycles = 0;
  std::int64_t full_gcs = 0;         ///< "Pause Full"
  std::int64_t forced_full_gcs = 0;  ///< those that System.gc() did not ask for
  std::int64_t degenerated_gcs = 0;
  std::int64_t upgraded_gcs = 0;  ///< the degenerated ones that ended as full ones
  std::int64_t evacuation_failures = 0;

  Duration pause_total;
  Duration pause_p50;
  Duration pause_p90;
  Duration pause_p99;
  Duration pause_max;
  Duration collection_pause_p90;  ///< without Remark and Cleanup
  std::optional<Duration> pause_goal;
  std::int64_t pauses_over_goal = 0;
  Duration cycle_time;  ///< from start to end of every concurrent cycle

  std::optional<Bytes> mean_heap_after;  ///< over `collections`
  std::optional<Bytes> peak_used;
  std::optional<Bytes> peak_committed;
  std::optional<Bytes> allocated;  ///< for a real log: the heap's growth between collections
  std::optional<Bytes> promoted;
  /// The sum over pauses of |predicted - simulated| surviving bytes, over the sum of simulated.
  std::optional<double> survival_error;

  std::optional<Duration> pause_cpu;
  std::optional<Duration> concurrent_cpu;
  std::optional<double> gc_cpu_share;  ///< of all CPUs over the elapsed time
  std::optional<Duration> stalled;
  std::int64_t stalled_cycles = 0;  ///< in which an allocation had to wait for room
  /// Where a real log skips collections: the parts of `elapsed` and `allocated` that say nothing of the rate.
  Duration time_in_gaps;
  Bytes allocated_in_gaps;
  bool out_of_metaspace = false;  ///< and not of heap

  // Of a simulated run.
  std::optional<Bytes> peak_rss;
  std::optional<ResidentMemory> resident;  ///< the parts of `peak_rss`
  std::optional<Duration> throttled;       ///< under a CPU quota
  // With requests.
  std::optional<Duration> latency_p50;
  std::optional<Duration> latency_p99;
  std::optional<Duration> latency_p999;
  /// The requests that arrived, over those that could have been served. From 1 up, the queue never drains.
  std::optional<double> request_utilisation;
  Duration last_request_wait;  ///< of the oldest one in the queue when the run ends

  std::int64_t count(PauseKind kind) const { return pauses_by_kind.at(static_cast<std::size_t>(kind)); }
};

/// What the records do not tell.
struct SummaryContext {
  std::optional<Duration> pause_goal;
  int cpus = 0;     ///< 0 if unknown
  Duration origin;  ///< where `elapsed` counts from
  std::optional<double> cpu_quota;
  /// From the heap's footprint and the metaspace. Without it, the summary has no resident size.
  std::function<ResidentMemory(const HeapFootprint&, Bytes)> resident_memory;
};

/// For a simulated run.  Not every collector has a pause goal.
SummaryContext summary_context(const Jvm& jvm, int cpus);
/// Likewise, with what it takes to tell the resident size.
SummaryContext summary_context(const Scenario& scenario, const Jvm& jvm);

/// Gathers a Summary in eight bytes per pause. For a real log, feed it pauses, phases and cycles in the
/// order in which they ended, and call `extend_to` in place of `on_end`.
class SummaryObserver : public Observer {
 public:
  explicit SummaryObserver(SummaryContext context = {}) : context_(std::move(context)) {}

  void on_pause(const PauseRecord& pause) override;
  void on_phase(const PhaseRecord& phase) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_stall_record(const StallRecord& stall) override;
  void on_end(const RunEnd& end) override;
  /// The run lasted at least until `time`.
  void extend_to(Duration time);

  Summary summary() const;

 private:
  struct Collection {
    int id;
    Bytes heap_after;
  };

  void note_service(const RunEnd& end);
  void count_pause(const PauseRecord& pause);
  void follow_cycle(const PauseRecord& pause);
  void note_heap(int id, const HeapUsage& heap);
  void note_collection(int id, Bytes heap_after);
  void forget_collection(int id);

  SummaryContext context_;
  Summary totals_;
  Duration end_;
  std::vector<Duration> collection_pauses_;
  std::vector<Duration> marking_pauses_;  ///< Remark and Cleanup
  std::deque<Collection> recent_;         ///< may still report a later heap size, or be cancelled
  double heap_after_sum_ = 0;
  std::optional<int> unfinished_cycle_;
  bool cycle_has_stalled_ = false;
  std::optional<Bytes> last_used_;
  Bytes last_old_;  ///< where the generations lie side by side
  Bytes survivors_;
  Bytes mispredicted_survivors_;
  Bytes peak_metaspace_;
};

/// What left an old generation between two collections, which only a concurrent sweep makes it do.
Bytes swept_between(const PauseRecord& last, const PauseRecord& next);

}  // namespace heapcast
