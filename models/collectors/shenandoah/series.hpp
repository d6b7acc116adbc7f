#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace heapcast::shenandoah {

/// The mean and deviation of the latest values. Both are 0 while there are none.
class WindowedSeries {
 public:
  explicit WindowedSeries(std::size_t window) : window_(window) {}

  void add(double value) {
    if (values_.size() < window_) values_.push_back(0);
    double& oldest = values_[next_];
    sum_ += value - oldest;
    squares_ += value * value - oldest * oldest;
    oldest = value;
    if (++next_ == window_) next_ = 0;
  }

  std::size_t window() const { return window_; }
  double mean() const { return sum_ / count(); }
  double deviation() const { return std::sqrt(std::max(0.0, squares_ / count() - mean() * mean())); }
  /// How many deviations `value` lies above the mean; 0 if the values do not differ.
  double score(double value) const {
    constexpr double rounding = 1e-6;  // of the running sums
    return deviation() > std::abs(mean()) * rounding ? (value - mean()) / deviation() : 0;
  }

 private:
  double count() const { return static_cast<double>(std::max<std::size_t>(values_.size(), 1)); }

  std::size_t window_;
  std::vector<double> values_;
  std::size_t next_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace heapcast::shenandoah
