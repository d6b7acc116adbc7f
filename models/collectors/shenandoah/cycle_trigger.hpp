#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "models/registry.hpp"

namespace heapcast::shenandoah {

/// What the control thread sees when it wakes between collections.
struct HeapPoll {
  Duration now;
  Bytes available;                      ///< to the program, within the soft maximum
  Bytes allocated;                      ///< since the last collection began
  std::optional<Bytes> young_capacity;  ///< in the generational mode
};

/// A trigger's answer. A real JVM asks every millisecond; the simulation asks again only when the program
/// has allocated `room` or `wait` has passed, whichever comes first.
struct Verdict {
  std::string start;   ///< why a cycle starts now, in the log's words; empty if none does
  std::string detail;  ///< a second line for the log
  Bytes room = Bytes::unlimited();
  Duration wait = Duration::unlimited();
};

/// A collection that ran to its end. A cancelled cycle is not told, but the pause that follows it is.
struct CollectionResult {
  enum class Kind : std::uint8_t { concurrent, degenerated, upgraded_to_full, full };
  Kind kind = Kind::concurrent;
  Duration duration;
  Bytes available;  ///< to the program afterwards
};

/// Decides when a concurrent cycle starts. The collector adds the cycles that are due to class metadata and
/// to the guaranteed interval.
class CycleTrigger {
 public:
  virtual ~CycleTrigger() = default;
  virtual Verdict poll(const HeapPoll& heap) = 0;
  /// Of any collection. `requested` is true for `System.gc()` and its like.
  virtual void observe_start(Duration /*now*/, bool /*requested*/) {}
  virtual void observe_end(const CollectionResult& /*result*/) {}
  /// The run takes a program up in mid-life, when the real trigger had long finished learning.
  virtual void skip_learning() {}
  /// False for a trigger that leaves all collecting to failures and requests.
  virtual bool starts_cycles() const { return true; }
  /// What the program could allocate before a cycle has to start. The old generation takes no more.
  virtual Bytes runway(const HeapPoll& heap) const { return heap.available; }
};

/// HotSpot's five, and `hotspot` for the one that the flags choose.
void add_cycle_triggers(Catalog<CycleTrigger>& catalog);

}  // namespace heapcast::shenandoah
