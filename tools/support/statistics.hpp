#pragma once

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

}  // namespace heapcast
