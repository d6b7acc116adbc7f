#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/heap/allocation.hpp"
#include "sim/heap/fates.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// How far the program can go before the collector has a say. Overshooting is allowed, but a pause in the
/// middle of a batch sees the fates' clocks as they stand at its end.
struct Budget {
  Bytes bytes;
  Duration time;           ///< elapsed, not the program's own
  Bytes largest_ordinary;  ///< a larger object is humongous
};

/// A stretch of the program, as long as it would take with enough CPUs and no collector.
struct Work {
  Duration time;
  double threads = 1;
  double idle = 0;
};

/// What a program can do to the JVM. Any call but `budget` and `execute` may pause, or end the run by
/// throwing `OutOfMemory`.
class Mutator {
 public:
  virtual ~Mutator() = default;

  virtual Fates& fates() = 0;
  virtual Budget budget() const = 0;
  /// Returns how much of the work was done before the next event fell due.
  virtual Duration execute(const Work& work) = 0;
  virtual void allocate(const Batch& batch) = 0;
  virtual void allocate(const LargeObject& object) = 0;
  /// For a program that is taken up in mid-run: what its past left in the heap, and had committed.
  virtual void inherit(const Batch& batch, Bytes committed) = 0;
  /// Stores of young references into old objects.
  virtual void dirty_cards(double cards) = 0;
  virtual void load_classes(Bytes metaspace) = 0;
  /// The metadata stays until a collection finds its loaders dead.
  virtual void drop_classes(Bytes metaspace) = 0;
  /// By HotSpot's name for the cause, such as "System.gc()".
  virtual void request_collection(std::string_view cause) = 0;
};

/// The objects that a program's reference arrays point to, in the order of their allocation.
struct Referents {
  FateId fate;
  Bytes bytes;
};

/// A fixed amount of program.
class Workload {
 public:
  virtual ~Workload() = default;

  /// Does one step, with at most one call of `execute`. Returns false once the program has ended.
  virtual bool advance(Mutator& mutator) = 0;
  /// From 0 to 1.
  virtual double progress() const = 0;
  /// The threads that the program has, busy or not.
  virtual int threads() const = 0;
  /// Indexed by SiteId, with the frames and what has been allocated so far.
  virtual std::vector<SiteTotals> sites() const = 0;
  virtual std::optional<Referents> referents() const { return std::nullopt; }
};

}  // namespace heapcast
