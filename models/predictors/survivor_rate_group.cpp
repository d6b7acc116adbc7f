#include "models/predictors/survivor_rate_group.hpp"

namespace heapcast {
namespace {

constexpr double initial_survivor_rate = 0.4;  // HotSpot's

}  // namespace

SurvivorRateGroup::SurvivorRateGroup(Margin margin, bool seeds_new_ages)
    : margin_(margin), seeds_new_ages_(seeds_new_ages) {
  SurvivorRateGroup::reset();
}

void SurvivorRateGroup::reset() {
  sequences_.assign(1, DecayingSequence());
  sequences_.front().add(initial_survivor_rate);
  sums_.assign(1, initial_survivor_rate);
  rate_beyond_table_ = initial_survivor_rate;
}

void SurvivorRateGroup::close(int regions) {
  while (std::ssize(sequences_) < regions) {
    const double neighbour = sequences_.back().last();
    sequences_.emplace_back();
    sums_.push_back(seeds_new_ages_ ? sums_.back() + neighbour : 0);
    if (!seeds_new_ages_) continue;
    sequences_.back().add(neighbour);
    rate_beyond_table_ = neighbour;
  }
}

void SurvivorRateGroup::observe(std::span<const double> rates, bool typical) {
  close(static_cast<int>(rates.size()));
  double sum = 0;
  for (std::size_t age = 0; age < sequences_.size(); ++age) {
    if (age < rates.size()) {
      sequences_[age].add(rates[age]);
    } else if (typical && !rates.empty()) {
      sequences_[age].add(rates.back());
    }
    rate_beyond_table_ = margin_.predict_share(sequences_[age]);
    sum += rate_beyond_table_;
    sums_[age] = sum;
  }
}

double SurvivorRateGroup::rate(int age) const {
  return margin_.predict_share(sequences_[std::min<std::size_t>(age, sequences_.size() - 1)]);
}

double SurvivorRateGroup::accumulated(int age) const {
  const int length = static_cast<int>(sums_.size());
  return age < length ? sums_[age] : sums_.back() + (age - length + 1) * rate_beyond_table_;
}

}  // namespace heapcast
