#pragma once

#include <vector>

#include "models/collectors/parts/aging_copy.hpp"
#include "models/collectors/parts/generations/generations.hpp"

namespace heapcast::generations {

/// The true length of a young pause.
class YoungClock {
 public:
  YoungClock(Generations& heap, int workers, bool eager_states);

  /// Returns how the workers share the work.
  const std::vector<Shift>& run_gang_on(const LiveData& live, const LiveData& from_survivors);
  /// After the copying. `failed_share` of the live data found no room.
  void finish(Bytes copied, double failed_share, int states_built);

  Duration elapsed() const { return alone_ + together_; }
  Duration cpu() const { return alone_ + together_ * parallelism_; }
  std::vector<WorkerRecord> worker_records(ScanStateSet& states) const;

 private:
  Generations& heap_;
  int workers_;
  double parallelism_;
  bool eager_states_;
  Duration alone_;
  Duration together_;
  Duration copying_;
  GangResult gang_;
};

}  // namespace heapcast::generations
