#pragma once

#include <vector>

#include "models/predictors/decaying_sequence.hpp"
#include "models/predictors/survivor_predictor.hpp"

namespace heapcast {

/// HotSpot's own predictor: one decaying sequence per age.
class SurvivorRateGroup final : public SurvivorPredictor {
 public:
  /// With `seeds_new_ages`, an age seen for the first time starts from its neighbour's latest sample;
  /// without, it starts empty and predicts 0.
  SurvivorRateGroup(Margin margin, bool seeds_new_ages, double weight = DecayingSequence::default_weight);

  void close(int regions) override;
  void observe(std::span<const double> rates, bool typical) override;
  void reset() override;
  double rate(int age) const override;
  double accumulated(int age) const override;

 private:
  Margin margin_;
  double weight_;
  bool seeds_new_ages_;
  std::vector<DecayingSequence> sequences_;
  std::vector<double> sums_;  ///< as of the last pause; between pauses they lag behind the sequences
  double rate_beyond_table_ = 0;
};

}  // namespace heapcast
