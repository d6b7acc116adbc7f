#include "sim/requests/delay_histogram.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {
namespace {

constexpr double shortest_delay = 1e-6;  // the first bin holds what is shorter, and stands for none
constexpr double log_bin_width = 0.02;

std::size_t bin_of_delay(double delay) {
  return delay < shortest_delay
             ? 0
             : 1 + static_cast<std::size_t>(std::log(delay / shortest_delay) / log_bin_width);
}

double start_of_bin(std::size_t bin) {
  return bin == 0 ? 0 : shortest_delay * std::exp(static_cast<double>(bin - 1) * log_bin_width);
}

}  // namespace

void DelayHistogram::add(double one_end, double other_end, double requests) {
  const double low = std::min(one_end, other_end);
  const double high = std::max(one_end, other_end);
  const std::size_t first = bin_of_delay(low);
  const std::size_t last = bin_of_delay(high);
  if (last >= counts_.size()) {
    counts_.resize(last + 1);
    density_steps_.resize(last + 1);
  }
  if (last <= first + 1) {
    counts_[first] += requests / 2;
    counts_[last] += requests / 2;
    return;
  }
  const double density = requests / (high - low);
  counts_[first] += density * (start_of_bin(first + 1) - low);
  counts_[last] += density * (high - start_of_bin(last));
  density_steps_[first + 1] += density;
  density_steps_[last] -= density;
}

std::vector<DelayHistogram::Bin> DelayHistogram::bins() const {
  std::vector<Bin> filled;
  double density = 0;
  double start = 0;
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
    const double end = start_of_bin(bin + 1);
    density += density_steps_[bin];
    const double requests = counts_[bin] + density * (end - start);
    if (requests > 0) filled.push_back({bin == 0 ? 0 : (start + end) / 2, requests});
    start = end;
  }
  return filled;
}

}  // namespace heapcast
