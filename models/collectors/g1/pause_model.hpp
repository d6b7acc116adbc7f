#pragma once

#include "models/collectors/g1/jdk_traits.hpp"
#include "models/jvm/jvm.hpp"
#include "models/predictors/decaying_sequence.hpp"
#include "sim/core/units.hpp"

namespace heapcast::g1 {

Margin margin_of(const Jvm& jvm);

/// Cards that a pause has to deal with.
struct Cards {
  double pending = 0;     ///< dirty, and not yet refined
  double remembered = 0;  ///< in the remembered sets of the collected regions
};

/// What G1 measures in a young pause. Times are means over the workers.
struct PauseMeasurement {
  bool mixed = false;
  bool during_marking = false;
  int eden_regions = 0;
  int young_regions = 0;
  int old_regions = 0;
  Duration mutator_time;
  Cards cards;
  double young_remembered = 0;  ///< the part of `cards.remembered` that belongs to young regions
  Bytes copied;
  Duration merge_time;
  Duration scan_time;
  Duration copy_time;
  Duration time_per_region;
  Duration constant_time;
};

/// What G1 believes that work costs, learnt from its pauses. It steers decisions and never sets a pause's
/// length. As in HotSpot, the times are in milliseconds and are not rescaled when the worker count changes.
class PauseModel {
 public:
  explicit PauseModel(const Jvm& jvm);

  void observe(const PauseMeasurement& pause);
  void observe_remark(Duration time) { remark_.add(to_ms(time)); }
  void observe_cleanup(Duration time) { cleanup_.add(to_ms(time)); }
  /// Chooses the series that the predictions come from.
  void enter_phase(bool mixed, bool marking);

  /// The cards and the constant part; survivors and eden come on top.
  double base_ms(const Cards& cards) const;
  double copy_ms(Bytes bytes) const { return bytes.real() * copy_ms_per_byte_; }
  double young_regions_ms(int regions) const { return regions * margin_.predict(young_region_); }
  double old_region_ms(Bytes live, double remembered) const;
  Cards expected_cards() const;
  /// 0 until there are enough samples.
  double eden_regions_per_ms() const;
  Duration remark_time() const { return milliseconds(margin_.predict(remark_)); }
  Duration cleanup_time() const { return milliseconds(margin_.predict(cleanup_)); }

 private:
  /// One series for ordinary pauses and one for the other kind, which is used once it has three samples.
  struct SplitSequence {
    DecayingSequence usual;
    DecayingSequence other;
    double fallback = 0;

    void add(double sample, bool is_other) { (is_other ? other : usual).add(sample); }
    bool other_is_ready() const { return other.count() >= 3; }
  };

  double predict(const SplitSequence& sequence, bool other) const;
  double remembered_ms(double cards) const;
  void seed(SplitSequence& sequence, double value) const;

  const JdkTraits* traits_;
  Margin margin_;
  double card_sample_size_;
  bool mixed_ = false;
  double copy_ms_per_byte_ = 0;  ///< kept ready, because the search for a young size asks often
  SplitSequence merge_;
  SplitSequence scan_;
  SplitSequence scan_ratio_;
  SplitSequence copy_;
  SplitSequence pending_;
  SplitSequence remembered_;
  DecayingSequence young_region_;
  DecayingSequence old_region_;
  DecayingSequence constant_;
  DecayingSequence allocation_rate_;
  DecayingSequence remark_;
  DecayingSequence cleanup_;
};

}  // namespace heapcast::g1
