#include "models/collectors/g1/survivor_rate_group.hpp"

#include "models/collectors/g1/pause_model.hpp"
#include "models/predictors/predictors.hpp"

namespace heapcast {

SurvivorRateGroup::SurvivorRateGroup(Margin margin, bool seeds_new_ages, double weight)
    : margin_(margin), weight_(weight), seeds_new_ages_(seeds_new_ages) {
  SurvivorRateGroup::reset();
}

void SurvivorRateGroup::reset() {
  sequences_.assign(1, DecayingSequence(weight_));
  sequences_.front().add(initial_survivor_rate);
  sums_.assign(1, initial_survivor_rate);
  rate_beyond_table_ = initial_survivor_rate;
}

void SurvivorRateGroup::close(int regions) {
  while (std::ssize(sequences_) < regions) {
    const double neighbour = sequences_.back().last();
    sequences_.emplace_back(weight_);
    sums_.push_back(seeds_new_ages_ ? sums_.back() + neighbour : 0);
    if (!seeds_new_ages_) continue;
    sequences_.back().add(neighbour);
    rate_beyond_table_ = neighbour;
  }
}

void SurvivorRateGroup::observe(std::span<const double> rates, bool typical) {
  close(static_cast<int>(rates.size()));
  const std::size_t sampled = typical && !rates.empty() ? sequences_.size() : rates.size();
  for (std::size_t age = 0; age < sampled; ++age) sequences_[age].add(rates[std::min(age, rates.size() - 1)]);
  const Margin margin = margin_;
  double sum = 0;
  auto next_sum = sums_.begin();
  for (const DecayingSequence& of_age : sequences_) *next_sum++ = sum += margin.predict_share(of_age);
  rate_beyond_table_ = margin.predict_share(sequences_.back());
}

double SurvivorRateGroup::rate(int age) const {
  return margin_.predict_share(sequences_[std::min<std::size_t>(age, sequences_.size() - 1)]);
}

double SurvivorRateGroup::accumulated(int age) const {
  const int length = static_cast<int>(sums_.size());
  return age < length ? sums_[age] : sums_.back() + (age - length + 1) * rate_beyond_table_;
}

std::unique_ptr<SurvivorPredictor> make_hotspot_predictor(HeuristicSetup& setup, int jdk) {
  const Margin margin{setup.parameter("margin", g1::margin_of(setup.jvm()).sigma, 0, 100),
                      traits_of(jdk).variance_from_new_mean};
  const double weight = setup.parameter("weight", DecayingSequence::default_weight, 0.001, 1);
  return std::make_unique<SurvivorRateGroup>(margin, traits_of(jdk).seeds_new_ages, weight);
}

}  // namespace heapcast
