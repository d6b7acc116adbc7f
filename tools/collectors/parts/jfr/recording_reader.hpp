#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/jfr/allocation_curve.hpp"
#include "tools/formats/jfr/chunk.hpp"
#include "tools/formats/jfr/recorded_jvm.hpp"

// What a collector builds on to turn a Flight Recorder file into the records of its log.
namespace heapcast {

/// A pause, a part of one, or a concurrent phase.
struct RecordedStep {
  std::string_view name;  ///< mostly as in the log
  Duration start;
  Duration duration;
  std::int64_t thread = 0;  ///< that led the collection

  Duration end() const { return start + duration; }
};

/// What every collector records of one collection. Lists are in the order of their starts.
struct RecordedCollection {
  int id = 0;
  std::string_view name;  ///< of the collector that did it, such as "DefNew"
  std::string_view cause;
  Duration start;
  Duration duration;
  std::vector<RecordedStep> pauses;
  std::vector<RecordedStep> pause_parts;
  std::vector<RecordedStep> phases;
  std::optional<HeapUsage> heap;  ///< empty if the recording began after the collection did
  Bytes committed_before;
  std::optional<MetaspaceUsage> metaspace;
  std::vector<CpuTimes> cpu;  ///< one for each pause, or none
  std::optional<int> tenuring_threshold;
  std::optional<AgeTable> ages;

  Duration end() const { return start + duration; }
};

struct RecordedRun {
  std::vector<RecordedCollection> collections;  ///< in the order of their starts
  const jfr::RecordedJvm& jvm;
  jfr::AllocationCurve allocation;
};

/// Knows one collector's own events. Every collector's reader listens, and the one that owns the run writes.
class RecordingReader {
 public:
  virtual ~RecordingReader() = default;

  /// By a name from `jdk.GarbageCollection` or `jdk.GCConfiguration`.
  virtual bool owns(std::string_view collector_name) const = 0;
  virtual void listen(jfr::Listeners& /*listeners*/) {}
  /// Adds pauses, phases, cycles and stalls in any order, on the recording's clock. The log has its
  /// collector, and what all collectors share of its header.
  virtual void write(const RecordedRun& run, GcLog& log) = 0;
  /// Moves the times in what only this collector's logs have.
  virtual void shift_own(Duration /*by*/, GcLog& /*log*/) const {}
};

constexpr std::string_view no_samples_warning =
    "the recording has no allocation samples, so what the program allocated during cycles is unknown, and "
    "predictions are too optimistic; record with jdk.ObjectAllocationSample on, as the default settings have "
    "it";

/// The n of GC(n).
int collection_id(const jfr::Value& event);
bool is_after_collection(const jfr::Value& summary);

/// A pause whose name is that in the log.
PauseRecord named_pause(const RecordedCollection& collection, const RecordedStep& step, GcLog& log);
/// A collection that is one pause, with all that `RecordedCollection` tells of it.
PauseRecord whole_pause(const RecordedCollection& collection, PauseKind kind);
PhaseRecord named_phase(const RecordedCollection& collection, const RecordedStep& step);
/// If the collection has a threshold.
void add_tenuring(const RecordedCollection& collection, const jfr::RecordedJvm& jvm, Bytes desired_survivors,
                  PauseRecord& pause);
/// The part of the survivor space that `TargetSurvivorRatio` aims to fill.
Bytes survivor_goal(const jfr::RecordedJvm& jvm, const Spaces& spaces);

/// What the program allocated during each of these cycles, which are in order and show the heap.
std::vector<Bytes> allocated_during(const std::vector<const RecordedCollection*>& cycles,
                                    const jfr::AllocationCurve& curve);

}  // namespace heapcast
