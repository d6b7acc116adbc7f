#pragma once

#include <algorithm>
#include <cmath>

namespace heapcast {

/// A mean and variance in which each new sample has a fixed weight. No sample ever drops out entirely.
class DecayingSequence {
 public:
  static constexpr double default_weight = 0.3;  // HotSpot's

  explicit DecayingSequence(double weight = default_weight) : weight_(weight) {}

  void add(double sample) {
    const double difference = sample - mean_;
    if (count_ == 0) {
      mean_ = sample;
    } else {
      mean_ += weight_ * difference;
      variance_ = (1 - weight_) * (variance_ + difference * (weight_ * difference));
      variance_from_new_mean_ += weight_ * ((sample - mean_) * (sample - mean_) - variance_from_new_mean_);
    }
    count_ = std::min(count_ + 1, longest_count);
    last_ = sample;
  }

  /// Stops at 10.
  int count() const { return count_; }
  double last() const { return last_; }
  double mean() const { return mean_; }
  double variance() const { return variance_; }
  double deviation() const { return std::sqrt(variance_); }
  /// As JDK 8 and 11 reckon it, which comes out smaller.
  double deviation_from_new_mean() const { return std::sqrt(variance_from_new_mean_); }

 private:
  static constexpr int longest_count = 10;

  double weight_;
  double mean_ = 0;
  double variance_ = 0;
  double last_ = 0;
  int count_ = 0;
  double variance_from_new_mean_ = 0;
};

/// G1's way to predict from a sequence: its mean plus a margin, which is wide until there are five samples.
struct Margin {
  double sigma = 0.5;
  bool from_new_mean = false;

  double predict(const DecayingSequence& sequence) const {
    const double for_few_samples = sequence.mean() * std::max(0, 5 - sequence.count()) / 2;
    const double deviation = from_new_mean ? sequence.deviation_from_new_mean() : sequence.deviation();
    return std::max(0.0, sequence.mean() + sigma * std::max(deviation, for_few_samples));
  }
  double predict_share(const DecayingSequence& sequence) const { return std::min(1.0, predict(sequence)); }
};

}  // namespace heapcast
