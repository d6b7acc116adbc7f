#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

/// A container's CPU limit, as Linux enforces it. Each period grants so much CPU time. The threads spend it
/// as fast as they can run, and then all of them stop until the next period. Nothing is saved up.
class CpuQuota {
 public:
  static constexpr Duration period =
      milliseconds(100);  ///< Linux's default, which Docker and Kubernetes keep

  explicit CpuQuota(double cpus) : cpus_(cpus), left_(period * cpus) {}

  /// 0 if something is left. Otherwise the time to the next period, which counts as throttled.
  Duration wait_for_refill(Duration now);
  /// How long `draw` CPUs can be used before this must be asked again.
  Duration lasts(Duration now, double draw);
  /// `time` is at most what `lasts` gave.
  void spend(Duration now, Duration time, double draw);

  Duration throttled() const { return throttled_; }

 private:
  void refill(Duration now);

  double cpus_;
  Duration left_;  ///< CPU time, in this period
  Duration period_end_ = period;
  Duration throttled_;
};

}  // namespace heapcast
