#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace heapcast {

/// The running average that HotSpot's size policies keep, in its single precision. The first samples count
/// equally, and later ones by `weight_percent`.
class PaddedAverage {
 public:
  explicit PaddedAverage(std::int64_t weight_percent, std::int64_t padding = 0)
      : weight_(weight_percent), padding_(static_cast<float>(padding)) {}

  void sample(double value) {
    sample_mean(value);
    deviation_ = blend(deviation_, std::abs(static_cast<float>(value) - mean_));
  }
  /// For a series in which a zero says nothing of the spread.
  void sample_unless_zero(double value) { value == 0 ? sample_mean(value) : sample(value); }

  std::int64_t samples() const { return samples_; }
  double mean() const { return mean_; }
  double padded() const { return mean_ + padding_ * deviation_; }

 private:
  void sample_mean(double value) {
    ++samples_;
    mean_ = blend(mean_, static_cast<float>(value));
  }
  float blend(float past, float latest) const {
    const auto weight = static_cast<float>(std::max(weight_, 100 / samples_));
    return (100 - weight) * past / 100 + weight * latest / 100;
  }

  std::int64_t weight_;
  float padding_;
  std::int64_t samples_ = 0;
  float mean_ = 0;
  float deviation_ = 0;
};

}  // namespace heapcast
