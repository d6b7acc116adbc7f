#pragma once

#include <exception>
#include <string_view>

#include "sim/heap/allocation.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// Thrown by a collector that has tried everything. The simulation turns it into the run's outcome.
struct OutOfMemory : std::exception {
  const char* what() const noexcept override { return "simulated OutOfMemoryError"; }
};

/// Decides where objects go and when to collect. It is built on a `Simulation`, through which alone it
/// lets time pass. See `Mutator` for the meaning of the calls that the two share.
class Collector {
 public:
  virtual ~Collector() = default;

  /// Objects that can be allocated before the collector has anything to decide.
  virtual Bytes room() const = 0;
  virtual Bytes largest_ordinary_object() const = 0;
  virtual void allocate(const Batch& batch) = 0;
  virtual void allocate(const LargeObject& object) = 0;
  virtual void inherit(const Batch& batch, Bytes /*committed*/) { allocate(batch); }
  virtual void dirty_cards(double cards) = 0;
  virtual void load_classes(Bytes metaspace) = 0;
  virtual void drop_classes(Bytes metaspace) = 0;
  virtual void request_collection(std::string_view cause) = 0;
  /// Fills in what only the collector knows.
  virtual void describe(RunEnd& end) const = 0;
};

}  // namespace heapcast
