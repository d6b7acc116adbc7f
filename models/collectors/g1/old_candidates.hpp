#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/collectors/g1/collection_set.hpp"
#include "models/collectors/g1/pause_model.hpp"

namespace heapcast::g1 {

/// The old regions of one pause.
struct OldSelection {
  std::vector<int> initial;
  std::vector<Candidate> optional;
  double predicted_ms = 0;  ///< for the initial ones
  std::string_view reason;
};

/// Old regions that wait to be evacuated: those that marking found, and those that failed evacuation.
class OldCandidates {
 public:
  OldCandidates(std::unique_ptr<CollectionSetChooser> chooser, const PauseModel& model, double cards_per_mib)
      : chooser_(std::move(chooser)), model_(model), cards_per_mib_(cards_per_mib) {}

  /// The cards that refer into a region with so much live data.
  double remembered_cards(Bytes live) const { return cards_per_mib_ * to_mib(live); }

  void set_marked(std::vector<Candidate> candidates, Bytes committed);
  void retain(Candidate failed);
  bool has_marked() const { return !marked_.empty(); }
  bool is_retained(int region) const;
  /// The regions have been evacuated or freed.
  void remove(std::vector<int> regions);
  void clear_marked() { marked_.clear(); }
  void clear();

  /// Of the regions that the next pause takes whatever they cost.
  double least_ms() const;
  Bytes least_live() const;
  OldSelection select(bool mixed, double time_left_ms, double goal_ms, int committed);

 private:
  double cost_ms(const Candidate& candidate) const;
  void reprice(std::vector<Candidate>& candidates) const;
  std::span<const Candidate> least_marked() const;
  void select_retained(double time_left_ms, double goal_ms, OldSelection& selection) const;

  std::unique_ptr<CollectionSetChooser> chooser_;
  const PauseModel& model_;
  double cards_per_mib_;
  std::vector<Candidate> marked_;
  std::vector<Candidate> retained_;
};

}  // namespace heapcast::g1
