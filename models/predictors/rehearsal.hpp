#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "sim/workload.hpp"

namespace heapcast {

/// A second copy of a program, run ahead of the first without a collector, to see what will be alive when.
/// It fills an endless row of regions. Boundary n is the moment at which n of them are full.
class Rehearsal final : private Mutator {
 public:
  Rehearsal(std::unique_ptr<Workload> program, Bytes region_size);

  /// The boundary nearest to this point of the program.
  std::int64_t boundary_at(Bytes allocated);
  /// The regions' worth of bytes that are expected to be alive at a boundary in the last `regions` before it.
  double alive_in(std::int64_t boundary, int regions);
  /// Neither the regions nor the boundaries before this one will be asked for again.
  void forget_before(std::int64_t boundary);

 private:
  struct Boundary {
    Bytes allocated;
    std::vector<float> alive;  ///< in the last 1, 2, ... regions
  };

  std::int64_t last_boundary() const { return first_ + std::ssize(boundaries_) - 1; }
  void advance();
  void close_region();

  Fates& fates() override { return fates_; }
  Budget budget() const override { return {region_size_ - used_, Duration::unlimited(), region_size_ / 2}; }
  Duration execute(const Work& work) override { return work.time; }
  void allocate(const Batch& batch) override;
  void allocate(const LargeObject& object) override;
  void inherit(const Batch& /*batch*/, Bytes /*committed*/) override {}
  void dirty_cards(double /*cards*/) override {}
  void load_classes(Bytes /*metaspace*/) override {}
  void drop_classes(Bytes /*metaspace*/) override {}
  void request_collection(std::string_view /*cause*/) override {}

  std::unique_ptr<Workload> program_;
  Bytes region_size_;
  Fates fates_;
  bool ended_ = false;
  Bytes allocated_;
  Bytes used_;                              ///< of the open region
  std::deque<std::vector<Slice>> regions_;  ///< the open one first
  std::deque<Boundary> boundaries_;
  std::int64_t first_ = 0;  ///< the number of `boundaries_.front()`
};

}  // namespace heapcast
