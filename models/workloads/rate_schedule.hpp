#pragma once

#include <cstdint>

#include "models/workloads/statistical_spec.hpp"
#include "sim/core/random.hpp"

namespace heapcast {

/// Noise and bursts on the allocation rate. Both depend on the position in the program alone, so that runs
/// with one seed and different flags see the same program.
class RateSchedule {
 public:
  struct Stretch {
    double factor = 1;
    Duration end;  ///< in the program's own time
  };

  RateSchedule(double noise, std::uint64_t seed)
      : noise_(noise), noise_random_(seed, "rate noise"), burst_random_(seed, "bursts") {}

  void enter_phase(Duration start, const std::optional<Bursts>& bursts);
  /// `time` must not run backwards.
  Stretch at(Duration time);

 private:
  Duration next_calm();

  double noise_;
  Random noise_random_;
  Random burst_random_;
  std::optional<Bursts> bursts_;
  Duration burst_start_;
};

}  // namespace heapcast
