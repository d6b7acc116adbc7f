#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/core/records.hpp"
#include "sim/heap/plabs.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// What one worker gathers in private during an evacuation; also the sum of those.
struct ScanState {
  ScanState() = default;
  explicit ScanState(int young_regions) : surviving(young_regions + 1) {}

  /// Bytes copied, by the source region's young index, which counts from 1. Entry 0 is for all old regions.
  std::vector<Bytes> surviving;
  AgeTable ages{};
  PlabUsage survivor_plabs;
  PlabUsage old_plabs;

  Bytes copied() const;
};

/// The scan states of one pause.
class ScanStateSet {
 public:
  /// If `eager`, every state is built now; otherwise each is built when its worker first asks.
  ScanStateSet(int workers, int young_regions, bool eager);

  ScanState& state_for(int worker);
  /// Likewise, but its `surviving` may be empty.
  ScanState& totals_for(int worker);
  bool is_built(int worker) const { return states_.at(worker).has_value(); }
  int built() const;
  /// Fills in what each worker's state tells of it.
  void describe(std::span<WorkerRecord> workers) const;
  /// Adds up the states in worker order, skipping those never built, and destroys them.
  ScanState flush();

 private:
  int young_regions_;
  std::vector<std::optional<ScanState>> states_;
};

}  // namespace heapcast
