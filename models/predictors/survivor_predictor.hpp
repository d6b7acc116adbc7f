#pragma once

#include <span>

namespace heapcast {

class World;

/// What HotSpot assumes before it has seen a pause.
constexpr double initial_survivor_rate = 0.4;

/// Predicts the share of a young region that survives a pause, by the region's age: its place in the
/// order of allocation, 0 for the one filled last. G1 has one for eden and one for survivor regions.
class SurvivorPredictor {
 public:
  virtual ~SurvivorPredictor() = default;

  /// Offered once, to the predictor for eden. One that looks is a reference, which no real JVM could have.
  virtual void watch(const World& /*world*/) {}
  /// The next pause collects this many regions of the group.
  virtual void close(int /*regions*/) {}
  /// The rates that a pause found, by age. If `typical`, the pause also speaks for ages that it did not have.
  virtual void observe(std::span<const double> rates, bool typical) = 0;
  /// Forgets all history, as a Full GC does to the survivor group.
  virtual void reset() = 0;

  /// For any age, however high.
  virtual double rate(int age) const = 0;
  /// The sum of the rates from age 0 to `age`.
  virtual double accumulated(int age) const = 0;
};

}  // namespace heapcast
