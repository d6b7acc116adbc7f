#include "models/collectors/g1/old_candidates.hpp"

#include <algorithm>

namespace heapcast::g1 {
namespace {

constexpr double retained_share_of_goal = 0.2;  // HotSpot's

}  // namespace

double OldCandidates::cost_ms(const Candidate& candidate) const {
  return model_.old_region_ms(candidate.live, remembered_cards(candidate.live));
}

void OldCandidates::reprice(std::vector<Candidate>& candidates) const {
  for (Candidate& candidate : candidates) candidate.predicted_ms = cost_ms(candidate);
}

void OldCandidates::set_marked(std::vector<Candidate> candidates, Bytes committed) {
  marked_ = std::move(candidates);
  reprice(marked_);
  chooser_->arrange(marked_, committed);
}

void OldCandidates::retain(Candidate failed) {
  failed.predicted_ms = cost_ms(failed);
  const auto place =
      std::ranges::upper_bound(retained_, failed.efficiency(), std::greater(), &Candidate::efficiency);
  retained_.insert(place, failed);
}

bool OldCandidates::is_retained(int region) const {
  return std::ranges::find(retained_, region, &Candidate::region) != retained_.end();
}

void OldCandidates::remove(std::vector<int> regions) {
  if (regions.empty()) return;
  std::ranges::sort(regions);
  const auto gone = [&](const Candidate& candidate) {
    return std::ranges::binary_search(regions, candidate.region);
  };
  std::erase_if(marked_, gone);
  std::erase_if(retained_, gone);
}

void OldCandidates::clear() {
  marked_.clear();
  retained_.clear();
}

std::span<const Candidate> OldCandidates::least_marked() const {
  return in_whole_groups(marked_, chooser_->least_per_pause());
}

double OldCandidates::least_ms() const {
  double total = retained_.empty() ? 0 : cost_ms(retained_.front());
  for (const Candidate& candidate : least_marked()) total += cost_ms(candidate);
  return total;
}

Bytes OldCandidates::least_live() const {
  Bytes total;
  for (const Candidate& candidate : least_marked()) total += candidate.live;
  return total;
}

OldSelection OldCandidates::select(bool mixed, double time_left_ms, double goal_ms, int committed) {
  OldSelection selection;
  if (mixed) {
    reprice(marked_);
    const OldChoice choice = chooser_->choose({marked_, time_left_ms, committed});
    const auto count = static_cast<int>(marked_.size());
    const int initial = std::clamp(choice.initial, std::min(1, count), count);
    for (const Candidate& candidate : std::span(marked_).first(initial)) {
      selection.initial.push_back(candidate.region);
      selection.predicted_ms += candidate.predicted_ms;
    }
    const auto optional =
        std::span(marked_).subspan(initial, std::clamp(choice.optional, 0, count - initial));
    selection.optional.assign(optional.begin(), optional.end());
    selection.reason = choice.reason;
  }
  reprice(retained_);
  select_retained(std::max(0.0, time_left_ms - selection.predicted_ms), goal_ms, selection);
  return selection;
}

void OldCandidates::select_retained(double time_left_ms, double goal_ms, OldSelection& selection) const {
  double optional_ms = goal_ms * retained_share_of_goal;
  double initial_ms = std::min(time_left_ms, optional_ms);
  bool took_one_that_does_not_fit = false;
  for (const Candidate& candidate : retained_) {
    const bool fits = candidate.predicted_ms <= initial_ms;
    if (fits || !took_one_that_does_not_fit) {
      took_one_that_does_not_fit |= !fits;
      selection.initial.push_back(candidate.region);
      selection.predicted_ms += candidate.predicted_ms;
    } else if (candidate.predicted_ms <= optional_ms) {
      selection.optional.push_back(candidate);
    } else {
      return;
    }
    initial_ms = std::max(0.0, initial_ms - candidate.predicted_ms);
    optional_ms = std::max(0.0, optional_ms - candidate.predicted_ms);
  }
}

}  // namespace heapcast::g1
