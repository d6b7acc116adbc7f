#pragma once

#include <array>
#include <vector>

namespace heapcast {

/// The smallest value with at least `share` of all values at or below it; 0 if there are none.
double quantile(std::vector<double> values, double share);
/// The middle value, or the mean of the middle two; 0 if there are none.
double median(std::vector<double> values);
/// 0 if there are no values.
double mean(const std::vector<double>& values);
/// Student's: the mean of two or more values lies within this of the true one, with that chance.
double margin_of_mean(const std::vector<double>& values, double confidence);

/// Of every range and confidence interval that is printed or drawn.
constexpr double shown_confidence = 0.8;
/// The two of `values` between which a further one falls with about the chance `shown_confidence`.
/// Of fewer than nine values they are the outermost, and the chance is less.
std::array<double, 2> range_for_next(std::vector<double> values);

}  // namespace heapcast
