#pragma once

#include <optional>

#include "models/collectors/shenandoah/series.hpp"
#include "models/collectors/shenandoah/settings.hpp"

namespace heapcast::shenandoah {

/// Taxes allocation during a cycle, so that the free heap lasts. The collector's progress pays into the
/// budget; a program that has spent it must wait. Every phase begins with a fresh budget.
class Pacer {
 public:
  /// A phase's terms, for the log.
  struct Terms {
    Bytes basis;  ///< the work that the phase expects
    Bytes free;
    Bytes untaxed;
    double tax = 0;
  };

  explicit Pacer(const Jvm& jvm);

  bool enabled() const { return enabled_; }
  Duration longest_delay() const { return longest_delay_; }
  Bytes idle_budget() const { return idle_budget_; }

  /// Takes all that was marked since the last call as one sample, and returns the mean of the latest ones.
  Bytes expect_live();
  void note_marked(Bytes live);

  Terms begin_marking(Bytes expected_live, Bytes free);
  Terms begin_evacuation(Bytes collection_set_used, Bytes free);
  Terms begin_updating(Bytes heap_used, Bytes free);
  /// For old marking, during which nothing refills the budget of an idle collector.
  void begin_idling() {
    tax_ = enabled_ ? 1 : 0;
    budget_ = idle_budget_.real();
  }
  void relax() { tax_ = budget_ = 0; }

  void credit(Bytes progress) { budget_ += progress.real(); }
  /// Returns the part of `allocated` that the budget did not cover.
  Bytes charge(Bytes allocated);
  /// What the program can allocate without waiting.
  Bytes allowance() const;
  Bytes debt() const { return Bytes::truncated(std::max(0.0, -budget_)); }

 private:
  Terms begin(Bytes basis, Bytes free, double weight, double least_tax);

  bool enabled_;
  Duration longest_delay_;
  Bytes capacity_;
  Bytes idle_budget_;
  std::int64_t slack_percent_;
  double surcharge_;
  WindowedSeries marked_history_;
  std::optional<Bytes> marked_;  ///< empty before the first marking
  double tax_ = 0;
  double budget_ = 0;
};

}  // namespace heapcast::shenandoah
