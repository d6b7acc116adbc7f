#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "models/jvm/jvm.hpp"

namespace heapcast::g1 {

/// An old region that is worth collecting, as marking saw it.
struct Candidate {
  int region = 0;
  Bytes live;
  Bytes reclaimable;
  double predicted_ms = 0;
  bool joins_previous = false;  ///< in a group that shares a remembered set, and so is taken whole

  double efficiency() const { return reclaimable.real() / predicted_ms; }
};

/// The first `count` candidates, or all if there are fewer, with the rest of the last one's group.
std::span<const Candidate> in_whole_groups(std::span<const Candidate> candidates, std::size_t count);

struct OldChoiceInputs {
  std::span<const Candidate> candidates;  ///< those that remain, in order
  double time_left_ms = 0;                ///< of the pause goal, after the young generation
  int committed = 0;                      ///< in regions
};

/// Counts from the front of the candidates.
struct OldChoice {
  int initial = 0;
  int optional = 0;  ///< collected only if time is left after the initial ones
  std::string_view reason;
};

/// Decides which old regions the mixed pauses after a marking cycle collect.
class CollectionSetChooser {
 public:
  virtual ~CollectionSetChooser() = default;
  /// Once per cycle: puts the candidates in order and drops those that are not worth it.
  virtual void arrange(std::vector<Candidate>& candidates, Bytes committed) = 0;
  /// The regions that the next mixed pause takes whatever they cost, if so many remain.
  virtual int least_per_pause() const = 0;
  virtual OldChoice choose(const OldChoiceInputs& inputs) = 0;
};

class HotSpotCollectionSet final : public CollectionSetChooser {
 public:
  explicit HotSpotCollectionSet(const Jvm& jvm);

  void arrange(std::vector<Candidate>& candidates, Bytes committed) override;
  int least_per_pause() const override { return least_; }
  OldChoice choose(const OldChoiceInputs& inputs) override;

 private:
  int share_per_pause(std::size_t candidates) const;

  std::int64_t pauses_target_;
  std::int64_t waste_percent_;
  int most_percent_;
  int group_size_;  ///< of all groups but the first
  bool adaptive_;
  bool may_empty_list_;
  int least_ = 0;
  bool grouped_;
  bool prunes_;
  bool has_optional_regions_;
};

}  // namespace heapcast::g1
