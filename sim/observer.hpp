#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/records.hpp"
#include "sim/core/stall_record.hpp"
#include "sim/core/units.hpp"
#include "sim/heap/region.hpp"

namespace heapcast {

class Fates;

/// Detail that costs time to gather. It is gathered only if some observer asks for it.
struct Interests {
  bool reasons = false;   ///< `PauseInsight::reason` and `on_note`
  bool survival = false;  ///< `on_survival`
  bool workers = false;   ///< `on_workers`
  bool sites = false;     ///< `RunEnd::sites`
  bool heap = false;      ///< `on_heap` at every pause and change of phase
  /// With `heap`: also this often in between. Zero for never.
  Duration heap_interval;
  bool census = false;  ///< `on_census`
};

struct RunStart {
  Bytes region_size;
  int regions = 0;
  Bytes committed;
};

/// Survival in the young regions of one pause, by region age. Age 0 is the region filled last.
struct SurvivalRecord {
  struct Rate {
    double predicted = 0;  ///< before the pause
    double simulated = 0;
  };
  int id = 0;
  Duration time;
  std::vector<Rate> eden;
  std::vector<Rate> survivor;
  /// In place of the two above where there are no generations: the live share of all regions in use.
  Rate heap;
  double heap_regions = 0;
};

/// What a concurrent marking of the young generation tells its collector of survival, beside the truth.
struct CensusRecord {
  /// The objects that had one age at the census before.
  struct Cohort {
    Bytes live;            ///< then
    double estimated = 0;  ///< the share that the collector takes to have survived
    double simulated = 0;
  };
  int id = 0;
  Duration time;
  int threshold = 0;  ///< objects of this age are promoted
  std::array<Cohort, oldest_age> by_age{};
};

/// One worker's part in one pause. `start` counts from the start of the pause.
struct WorkerRecord {
  Duration start;
  Duration copying;
  Duration stealing;
  Duration termination;
  int steals = 0;
  Bytes copied;
  Bytes buffer_waste;
  bool built_state = false;
};

/// What the collector is doing, as far as a region trace tells.
struct Activity {
  enum class Phase : std::uint8_t { idle, marking, evacuating, updating_references };
  Phase global = Phase::idle;
  Phase old = Phase::idle;
  Phase young = Phase::idle;
  bool degenerated = false;
  bool full = false;
};

struct HeapSnapshot {
  Duration time;
  Activity activity;
  Bytes region_size;
  std::span<const Region> regions;
  bool periodic = false;         ///< taken by the clock, not at a pause or a change of phase
  const Fates* fates = nullptr;  ///< tells what in the regions is reachable; null outside a simulation
  std::optional<SpaceSizes> capacities;
  SpaceSizes used_in_spaces;
};

/// Objects of one size that one site allocated.
struct SizeCount {
  Bytes bytes;  ///< of all of them
  std::int64_t objects = 0;
};

struct SiteTotals {
  std::vector<std::string> frames;  ///< outermost first, as in `java.util.Arrays.copyOf`
  std::vector<SizeCount> allocated;
  SizeCount reachable;  ///< at the end of the run
  Bytes uncollected;    ///< still in the heap then, reachable or not
  Bytes copied;
  Bytes promoted;
  Bytes humongous;
};

enum class Outcome : std::uint8_t { completed, out_of_memory };

/// How long requests took, from their arrival to their end.
struct RequestLatency {
  Duration p50;
  Duration p99;
  Duration p999;
  /// The requests that arrived, over those that could have been served. From 1 up, the queue never drains.
  double utilisation = 0;
  Duration last_wait;  ///< of the oldest request in the queue when the run ends
};

struct RunEnd {
  Outcome outcome = Outcome::completed;
  Duration time;
  Duration program_time;  ///< what `time` would be with enough CPUs and no collector
  Bytes allocated;        ///< objects alone, without the waste in buffers
  Bytes used;
  Bytes committed;
  Bytes peak_used;
  Bytes peak_committed;
  Bytes reachable;
  int young_regions = 0;  ///< eden and survivors
  int survivor_regions = 0;
  Bytes metaspace_used;
  Bytes metaspace_committed;
  Duration pause_cpu;
  Duration concurrent_cpu;
  Duration stalled;  ///< the program waited for the collector outside pauses
  std::vector<SiteTotals> sites;
  SpaceSizes capacities;  ///< where generations lie side by side
  SpaceSizes used_in_spaces;
  Bytes promoted_outside_pauses;
  Bytes peak_touched;                     ///< the most of the heap that had pages behind it at once
  std::optional<RequestLatency> latency;  ///< if there were requests
  std::optional<Duration> throttled;      ///< under a CPU quota: the time for which it stopped the process
  bool out_of_metaspace = false;          ///< and not of heap
};

/// Hears what happens in a run, in the order of time. Pauses are told when they end.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual Interests interests() const { return {}; }
  virtual void on_start(const RunStart& /*start*/) {}
  virtual void on_pause(const PauseRecord& /*pause*/) {}
  virtual void on_phase_start(const PhaseRecord& /*phase*/) {}
  virtual void on_phase(const PhaseRecord& /*phase*/) {}
  virtual void on_cycle_start(const CycleRecord& /*cycle*/) {}
  virtual void on_cycle(const CycleRecord& /*cycle*/) {}
  /// The program waited for the collector outside a pause. One wait may be told in several parts.
  virtual void on_stall(Duration /*start*/, Duration /*duration*/) {}
  /// A remark of the collector that has no record, under its log tags. `id` is -1 outside a collection.
  virtual void on_note(Duration /*time*/, int /*id*/, std::string_view /*tags*/, std::string_view /*text*/) {}
  /// Told before the pause that it belongs to, as is `on_workers`.
  virtual void on_survival(const SurvivalRecord& /*survival*/) {}
  virtual void on_workers(int /*id*/, std::span<const WorkerRecord> /*workers*/) {}
  virtual void on_heap(const HeapSnapshot& /*snapshot*/) {}
  /// The share of the program that is done, told now and then. Throw from here to stop a run.
  virtual void on_progress(double /*share*/) {}
  virtual void on_end(const RunEnd& /*end*/) {}
  /// `on_stall` with the cause. A simulation tells only this, so an override takes the place of `on_stall`.
  virtual void on_stall_record(const StallRecord& stall) { on_stall(stall.start, stall.duration); }
  virtual void on_census(const CensusRecord& /*census*/) {}
};

}  // namespace heapcast
