#pragma once

#include <optional>

#include "models/workloads/statistical_spec.hpp"
#include "sim/heap/fates.hpp"

namespace heapcast {

/// One step of a program, as a population sees it.
struct ProgramStep {
  Bytes allocated;  ///< by the whole program
  Duration time;
  double born = 0;  ///< bytes of this population
  /// The share of the rest of the phase that this step covers.
  double share_of_phase_left = 0;
};

/// The clock on which a population ages. For most that is bytes allocated or time. A cache ages by the
/// chance of eviction, and a queue by the bytes that have left it.
class PopulationClock {
 public:
  PopulationClock(const Population& population, double live, double load);

  const Curve& curve() const { return curve_; }
  double now() const { return now_; }
  /// For a cache or a queue; without one it only grows.
  void set_capacity(std::optional<Bytes> capacity);
  /// Returns when the step's objects were born.
  BirthRange advance(const ProgramStep& step);
  /// Likewise for what is there before the first step.
  BirthRange inherit(Bytes bytes);
  /// Of a population that dies by age.
  void end_all_lives();
  /// For an array that is placed at the end of a step, with `behind` bytes of the population after its
  /// middle.
  double birth_of_array(BirthRange step, double behind) const {
    return lifetime_ == Lifetime::queue ? step.to - behind : step.to;
  }
  /// Likewise for a clump that is complete at this `place` in the step, from 0 to 1.
  double birth_of_clump(BirthRange step, double place, double behind) const {
    return lifetime_ == Lifetime::queue ? step.to - behind : step.from + (step.to - step.from) * place;
  }

 private:
  double held_after(const ProgramStep& step) const;
  double eviction_hazard(double born, double held) const;

  Lifetime lifetime_;
  bool counts_bytes_;
  double live_;
  Curve curve_;
  double now_ = 0;
  double capacity_ = 0;
  double held_ = 0;
};

}  // namespace heapcast
