#pragma once

#include <cstdint>

#include "models/collectors/parallel/jdk_traits.hpp"
#include "models/collectors/parts/generations/rules.hpp"

namespace heapcast::parallel {

class PromotionTest {
 public:
  explicit PromotionTest(const Jvm& jvm) : traits_(parallel_traits(jvm.release())) {}
  std::string_view operator()(const generations::PromotionOutlook& outlook) const;

 private:
  ParallelTraits traits_;
};

/// Leaves the bottom of the old generation alone where it is dense enough.
class DensePrefix {
 public:
  explicit DensePrefix(const Jvm& jvm);
  generations::Prefix operator()(const generations::OldSurvey& survey);

  /// The most garbage that may stay, with so much alive in the old generation.
  Bytes allowance(Bytes live, Bytes committed) const;
  /// Why no garbage stays, if that is so. Ask once for each Full GC.
  std::string_view why_maximal(const generations::OldSurvey& survey);

 private:
  ParallelTraits traits_;
  double dead_share_;
  bool maximal_on_request_;
  std::int64_t interval_;
  std::int64_t first_maximal_ = 0;
  double mean_density_ = 0;
  double density_spread_ = 0;
  std::int64_t last_maximal_ = 0;
};

/// Gives up on a program that does little but collect.
class OverheadLimit {
 public:
  explicit OverheadLimit(const Jvm& jvm);

  /// After a Full GC that allocation caused. The free shares are of the most that each space may have.
  void observe(double cost, double old_free_share, double eden_free_share);
  void reset() { misses_ = 0; }
  bool near() const { return misses_ >= most_misses - 1; }
  bool exceeded() const { return misses_ >= most_misses; }

 private:
  static constexpr int most_misses = 5;  // HotSpot's

  bool enabled_;
  double most_cost_;
  double least_free_share_;
  int misses_ = 0;
};

}  // namespace heapcast::parallel
