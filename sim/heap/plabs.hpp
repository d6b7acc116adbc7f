#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// How the copy buffers of one destination were used.
struct PlabUsage {
  Bytes used;
  Bytes wasted;  ///< tails too short for the next object
  Bytes unused;  ///< left in the last buffer

  Bytes handed_out() const { return used + wasted + unused; }
  PlabUsage& operator+=(const PlabUsage& other) {
    used += other.used;
    wasted += other.wasted;
    unused += other.unused;
    return *this;
  }
};

struct PlabSettings {
  Bytes initial_total;  ///< for all workers together
  Bytes largest;
  bool resize = true;
  bool grow_within_pause = false;
  int weight_percent = 75;
  int waste_target_percent = 10;
  int refill_waste_percent = 10;
  double last_occupancy_percent = 50;
};

/// Sizes the workers' copy buffers for one destination from what earlier pauses copied there.
class PlabSizer {
 public:
  explicit PlabSizer(const PlabSettings& settings) : settings_(settings), total_(settings.initial_total) {}

  Bytes total() const { return total_; }
  Bytes size_for(int workers) const;
  /// What one of `workers` takes from the heap to copy `bytes` of objects with this mean size.
  PlabUsage copy(Bytes bytes, Bytes object_size, int workers) const;
  /// After a pause, with the usage of all workers.
  void observe(const PlabUsage& usage);

 private:
  PlabSettings settings_;
  Bytes total_;
  float average_words_ = 0;
  int samples_ = 0;
};

}  // namespace heapcast
