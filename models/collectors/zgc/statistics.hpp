#pragma once

#include <deque>
#include <utility>

#include "models/predictors/decaying_sequence.hpp"
#include "sim/core/units.hpp"

namespace heapcast::zgc {

/// The normal score that one sample in a thousand lies beyond, on either side.
constexpr double one_in_a_thousand = 3.290527;

/// In MiB per second.
struct Rate {
  double mean = 0;
  double deviation = 0;
  double trend = 0;  ///< the least-squares line, one step ahead

  double unsteadiness() const { return deviation / (mean + 1e-6); }
};

/// The allocation rate over a window of samples, and the statistics of as many of those rates.
class AllocationRate {
 public:
  /// With `whole_time`, the window counts as that long even before it is full.
  AllocationRate(std::size_t window, Duration whole_time) : window_(window), whole_time_(whole_time) {}

  void sample(Bytes allocated, Duration time);
  double latest() const { return rates_.empty() ? 0 : rates_.back(); }
  Rate statistics() const;

 private:
  std::size_t window_;
  Duration whole_time_;
  std::deque<std::pair<Bytes, Duration>> samples_;
  Bytes bytes_;  ///< of the samples, as is the time
  Duration time_;
  std::deque<double> rates_;
  double sum_ = 0;  ///< of the rates; then of their squares, and of each times its index
  double squares_ = 0;
  double moment_ = 0;
};

/// What the director expects of one generation's next collection. Times are in seconds.
struct CycleEstimate {
  double serial = 0;
  double shared = 0;  ///< if one worker did it all
  double reclaimed_mib = 0;
  double last_workers = 1;
  double since = 0;  ///< the last one ended

  double total() const { return serial + shared; }
  double with(double workers) const { return serial + shared / workers; }
};

class CycleHistory {
 public:
  /// `in_tasks` is the elapsed time in which workers ran, and `worker_time` that times their number.
  void add(Duration end, Duration length, Duration in_tasks, Duration worker_time, Bytes reclaimed);
  CycleEstimate estimate(Duration now) const;

 private:
  static constexpr double weight = 0.7;  // HotSpot's

  DecayingSequence serial_{weight};
  DecayingSequence shared_{weight};
  DecayingSequence reclaimed_{weight};
  double last_workers_ = 1;
  Duration last_end_;
};

}  // namespace heapcast::zgc
