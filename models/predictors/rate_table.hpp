#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "models/predictors/survivor_predictor.hpp"

namespace heapcast {

/// A predictor that works out all its rates after each pause. Ages past the table's end are like its last.
class RateTable : public SurvivorPredictor {
 public:
  void reset() override { set_rates({initial_survivor_rate}); }
  double rate(int age) const final { return rates_[std::min<std::size_t>(age, rates_.size() - 1)]; }
  double accumulated(int age) const final {
    const int length = static_cast<int>(sums_.size());
    return age < length ? sums_[age] : sums_.back() + (age - length + 1) * rates_.back();
  }

 protected:
  /// By age, and not empty. Each is cut to the range from 0 to 1.
  void set_rates(std::vector<double> rates) {
    for (double& rate : rates) rate = std::clamp(rate, 0.0, 1.0);
    sums_.resize(rates.size());
    std::partial_sum(rates.begin(), rates.end(), sums_.begin());
    rates_ = std::move(rates);
  }

 private:
  std::vector<double> rates_{initial_survivor_rate};
  std::vector<double> sums_{initial_survivor_rate};
};

}  // namespace heapcast
