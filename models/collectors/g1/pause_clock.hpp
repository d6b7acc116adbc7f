#pragma once

#include <vector>

#include "models/collectors/g1/state.hpp"
#include "sim/workers/gang.hpp"
#include "sim/workers/scan_states.hpp"

namespace heapcast::g1 {

/// What one increment of an evacuation has to do.
struct IncrementWork {
  LiveData live;
  bool first = true;  ///< it also scans the roots
  Cards young_cards;
  double old_cards = 0;     ///< that refer into the old regions
  double array_cards = 0;   ///< of humongous arrays that refer to young objects
  LiveData from_survivors;  ///< part of `live`
};

/// The true length of a young pause, part by part, and what G1 would measure of it.
class PauseClock {
 public:
  PauseClock(State& g1, int workers, int young_regions, bool eager_states);

  /// Returns how the workers shared the work.
  const std::vector<Shift>& run_increment(const IncrementWork& work);
  /// After the copying, with the live data that could not be copied.
  void end_increment(Bytes failed);
  void flush(int states);
  void free_regions(int count);

  Duration elapsed() const;
  Duration cpu() const { return elapsed() + parallel_time_ * (parallelism_ - 1); }
  const EvacuationTimes& times() const { return times_; }
  /// Without the counts of regions and bytes.
  PauseMeasurement measurement() const;
  /// Call before the flush.
  std::vector<WorkerRecord> worker_records(ScanStateSet& states) const;

 private:
  /// For work that the workers share evenly.
  Duration in_parallel(Duration work);

  State& g1_;
  const Costs& costs_;
  int workers_;
  double parallelism_;
  bool eager_states_;
  double noise_;
  Duration state_cost_;
  EvacuationTimes times_;
  Duration parallel_time_;
  PauseMeasurement measured_;
  Duration region_time_;
  LiveData live_;
  std::vector<Shift> shifts_;
  std::vector<WorkerRecord> records_;
};

}  // namespace heapcast::g1
