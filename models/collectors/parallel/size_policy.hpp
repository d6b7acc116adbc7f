#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/collectors/parallel/heuristics.hpp"
#include "models/collectors/parallel/measures.hpp"
#include "models/collectors/parallel/young_layout.hpp"

namespace heapcast::parallel {

/// A pause that has just ended, and the heap as it left it.
struct PauseOutcome {
  std::string_view cause;
  Duration start;
  Duration length;
  SpaceSizes capacities;
  SpaceSizes used;
  // Of a young pause.
  Bytes promoted;
  bool overflowed = false;
  bool failed = false;
  Bytes predicted_excess;  ///< of a predictor that stands in for the average of the survivors
};

/// The adaptive size policy. It keeps the measures, asks the rules, and holds their answers within bounds.
class SizePolicy {
 public:
  SizePolicy(const Jvm& jvm, const ParallelCatalogs& catalogs, const ParallelChoices& choices);

  void begin_with(const generations::YoungLayout& layout, Bytes old_committed);
  void after_young_pause(const PauseOutcome& pause);
  /// Returns the size of the old generation, if this Full GC is one that changes sizes.
  std::optional<Bytes> after_full_gc(const PauseOutcome& pause);
  /// For JDK 8, which adds the usual size of these, in words, to each promotion.
  void note_pretenured(Bytes size) { pretenured_.sample_unless_zero(size / word_size); }

  bool adaptive() const { return adaptive_; }
  const Measures& measures() const { return measures_; }
  YoungWish wish() const { return wish_; }
  int tenuring_threshold() const { return threshold_; }
  Bytes headroom() const { return headroom_; }
  /// The most that eden may have beside these survivor spaces.
  Bytes eden_limit(const SpaceSizes& capacities, bool after_young_pause) const;
  /// Of the latest decisions.
  std::string reasons(bool of_full_gc) const;

 private:
  /// The supplement halves after every so many pauses.
  struct Supplement {
    std::int64_t percent;
    std::int64_t period;

    void decay(std::int64_t pauses) { percent /= pauses % period == 0 ? 2 : 1; }
  };

  bool sizes_after(std::string_view cause) const;
  Bytes young_limit(Bytes old_committed) const;
  GoalInputs goal_inputs(const PauseOutcome& pause) const;
  void size_survivors(const PauseOutcome& pause);
  void size_eden(const PauseOutcome& pause, bool after_young_pause);
  Bytes size_old(const PauseOutcome& pause);

  generations::Bounds bounds_;
  SurvivorRule choose_survivors_;
  GoalRule choose_eden_;
  GoalRule choose_headroom_;
  Measures measures_;
  PaddedAverage pretenured_;
  bool adaptive_;
  bool adapts_survivors_;
  bool adapts_at_young_pauses_;
  bool adapts_at_full_gcs_;
  bool adapts_on_request_;
  double cost_decay_scale_;
  std::int64_t new_ratio_;
  std::int64_t least_survivor_ratio_;
  double least_free_share_;
  double most_free_share_;
  Supplement eden_supplement_;
  Supplement old_supplement_;

  YoungWish wish_;
  Bytes headroom_;
  int threshold_;
  std::string_view survivor_reason_ = "too few pauses to tell";
  std::string_view eden_reason_ = "as at the start";
  std::string_view old_reason_ = "as at the start";
};

}  // namespace heapcast::parallel
