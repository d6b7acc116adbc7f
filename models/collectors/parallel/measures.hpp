#pragma once

#include <cstdint>

#include "models/jvm/jvm.hpp"
#include "models/predictors/padded_average.hpp"

namespace heapcast::parallel {

/// The least-squares slope of all the points of a run.
class Slope {
 public:
  void add(double x, double y);
  /// Zero until two points differ in x.
  double value() const;

 private:
  double count_ = 0;
  double x_ = 0;
  double y_ = 0;
  double xx_ = 0;
  double xy_ = 0;
};

/// One kind of pause, as the size policy times it.
class PauseMeasures {
 public:
  explicit PauseMeasures(const Jvm& jvm);

  /// `size` is that of the space which the policy changes for its sake.
  void sample(Duration start, Duration length, Bytes size);
  /// For a pause that is not sampled.
  void restart_clock(Duration end) { last_end_ = end; }

  std::int64_t samples() const { return cost_.samples(); }
  Duration padded_pause() const { return seconds(pause_.padded()); }
  /// Its share of the time. The other kind's pauses count as the program's.
  double cost() const { return cost_.mean(); }
  /// The same, falling once the last pause is `scale` usual intervals ago.
  double decayed_cost(Duration now, double scale) const;
  bool grows_with_size() const { return slope_.value() >= 0; }

 private:
  PaddedAverage pause_;
  PaddedAverage cost_;
  PaddedAverage interval_;
  Slope slope_;
  Duration last_end_;
};

/// All that the size policy has measured.
struct Measures {
  explicit Measures(const Jvm& jvm);

  PauseMeasures young;
  PauseMeasures full;
  PaddedAverage survived;
  PaddedAverage promoted;
  PaddedAverage old_live;
  PaddedAverage eden_live;

  /// It sizes survivors, and shrinks the heap, only once it has seen a few pauses.
  bool ready() const {
    constexpr int fewest_samples = 5;  // HotSpot's
    return young.samples() >= fewest_samples;
  }
  double cost() const { return std::min(1.0, young.cost() + full.cost()); }
};

}  // namespace heapcast::parallel
