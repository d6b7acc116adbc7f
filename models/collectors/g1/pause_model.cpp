#include "models/collectors/g1/pause_model.hpp"

#include <array>

namespace heapcast::g1 {
namespace {

// HotSpot's starting values, in ms, by the number of parallel workers from 1 to 8.
using SeedByWorkers = std::array<double, 8>;
constexpr SeedByWorkers scan_seeds{.015, .01, .01, .008, .008, .0055, .0055, .005};
constexpr SeedByWorkers copy_seeds{6e-5, 3e-5, 3e-5, 1.5e-5, 1.5e-5, 1e-5, 1e-5, 9e-6};
constexpr SeedByWorkers young_region_seeds{.3, .2, .2, .15, .15, .12, .12, .1};
constexpr SeedByWorkers old_region_seeds{1, .7, .7, .5, .5, .42, .42, .3};
constexpr double constant_seed = 5;
constexpr double remark_seed = 0.05;
constexpr double cleanup_seed = 0.2;
constexpr double copy_surcharge_during_marking = 1.1;

}  // namespace

Margin margin_of(const Jvm& jvm) {
  const double confidence = jvm.real("G1ConfidencePercent") / 100;
  const JdkTraits& traits = traits_of(jvm.release().feature);
  return {traits.confidence_counts_down ? 1 - confidence : confidence, traits.variance_from_new_mean};
}

PauseModel::PauseModel(const Jvm& jvm)
    : traits_(&traits_of(jvm.release().feature)),
      margin_(margin_of(jvm)),
      card_sample_size_(jvm.has("G1NumCardsCostSampleThreshold") ? jvm.real("G1NumCardsCostSampleThreshold")
                                                                 : traits_->card_cost_sample_size) {
  const auto column = std::clamp<std::size_t>(jvm.integer("ParallelGCThreads"), 1, scan_seeds.size()) - 1;
  seed(scan_, scan_seeds[column]);
  seed(copy_, copy_seeds[column]);
  seed(scan_ratio_, 1);
  seed(remembered_, 0);
  young_region_.add(young_region_seeds[column]);
  old_region_.add(old_region_seeds[column]);
  constant_.add(constant_seed);
  remark_.add(remark_seed);
  cleanup_.add(cleanup_seed);
  enter_phase(false, false);
}

void PauseModel::seed(SplitSequence& sequence, double value) const {
  if (traits_->seeds_are_fallbacks) {
    sequence.fallback = value;
  } else {
    sequence.usual.add(value);
  }
}

double PauseModel::predict(const SplitSequence& sequence, bool other) const {
  if (other && sequence.other_is_ready()) return margin_.predict(sequence.other);
  return sequence.usual.count() > 0 ? margin_.predict(sequence.usual) : sequence.fallback;
}

void PauseModel::observe(const PauseMeasurement& pause) {
  const double mutator_ms = pause.mutator_time.positive() ? to_ms(pause.mutator_time) : 1;
  allocation_rate_.add(pause.eden_regions / mutator_ms);

  const double cards = pause.cards.pending + pause.cards.remembered;
  if (cards >= std::max(1.0, card_sample_size_)) {
    merge_.add(to_ms(pause.merge_time) / cards, pause.mixed);
    scan_.add(to_ms(pause.scan_time) / cards, pause.mixed);
  }
  const double ratio_base = traits_->pending_cards_are_scanned ? pause.cards.remembered : cards;
  scan_ratio_.add(ratio_base >= 1 ? pause.cards.remembered / ratio_base : 0, pause.mixed);
  if (pause.copied.positive()) {
    copy_.add(to_ms(pause.copy_time) / pause.copied.real(),
              traits_->copy_cost_split_by_marking ? pause.during_marking : pause.mixed);
  }
  if (pause.young_regions > 0) young_region_.add(to_ms(pause.time_per_region));
  if (pause.old_regions > 0) old_region_.add(to_ms(pause.time_per_region));
  constant_.add(to_ms(pause.constant_time));
  // Sampled together, the cards into old regions keep eden small for some pauses after the mixed ones.
  const bool together = traits_->samples_cards_of_mixed_as_young;
  pending_.add(pause.cards.pending, pause.mixed && !together);
  remembered_.add(together ? pause.cards.remembered : pause.young_remembered, pause.mixed && !together);
}

void PauseModel::enter_phase(bool mixed, bool marking) {
  mixed_ = mixed;
  const bool by_marking = traits_->copy_cost_split_by_marking;
  copy_ms_per_byte_ = predict(copy_, by_marking ? marking : mixed);
  if (by_marking && marking && !copy_.other_is_ready()) copy_ms_per_byte_ *= copy_surcharge_during_marking;
}

double PauseModel::remembered_ms(double cards) const {
  const double scanned = std::floor(cards * std::min(1.0, predict(scan_ratio_, mixed_)));
  return cards * predict(merge_, mixed_) + scanned * predict(scan_, mixed_);
}

double PauseModel::base_ms(const Cards& cards) const {
  const double per_pending =
      predict(merge_, mixed_) + (traits_->pending_cards_are_scanned ? predict(scan_, mixed_) : 0);
  return cards.pending * per_pending + remembered_ms(cards.remembered) + margin_.predict(constant_);
}

double PauseModel::old_region_ms(Bytes live, double remembered) const {
  return remembered_ms(remembered) + margin_.predict(old_region_) + copy_ms(live);
}

Cards PauseModel::expected_cards() const {
  return {std::floor(predict(pending_, mixed_)), std::floor(predict(remembered_, mixed_))};
}

double PauseModel::eden_regions_per_ms() const {
  return allocation_rate_.count() >= traits_->allocation_rate_samples ? margin_.predict(allocation_rate_) : 0;
}

}  // namespace heapcast::g1
