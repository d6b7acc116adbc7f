#include "sim/workers/scan_states.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace heapcast {

Bytes ScanState::copied() const {
  return std::accumulate(surviving.begin(), surviving.end(), Bytes());
}

ScanStateSet::ScanStateSet(int workers, int young_regions, bool eager)
    : young_regions_(young_regions), states_(workers) {
  for (int worker = 0; eager && worker < workers; ++worker) totals_for(worker);
}

ScanState& ScanStateSet::state_for(int worker) {
  ScanState& state = totals_for(worker);
  state.surviving.resize(young_regions_ + 1);
  return state;
}

ScanState& ScanStateSet::totals_for(int worker) {
  std::optional<ScanState>& state = states_.at(worker);
  if (!state) state.emplace();
  return *state;
}

int ScanStateSet::built() const {
  return static_cast<int>(
      std::count_if(states_.begin(), states_.end(), [](const auto& state) { return state.has_value(); }));
}

void ScanStateSet::describe(std::span<WorkerRecord> workers) const {
  for (std::size_t worker = 0; worker < workers.size(); ++worker) {
    const std::optional<ScanState>& state = states_.at(worker);
    if (!state) continue;
    workers[worker].built_state = true;
    workers[worker].copied = state->copied();
    workers[worker].buffer_waste = state->survivor_plabs.wasted + state->survivor_plabs.unused +
                                   state->old_plabs.wasted + state->old_plabs.unused;
  }
}

ScanState ScanStateSet::flush() {
  const auto add = [](auto& sums, const auto& parts) {
    std::transform(parts.begin(), parts.end(), sums.begin(), sums.begin(), std::plus());
  };
  ScanState total(young_regions_);
  for (std::optional<ScanState>& state : states_) {
    if (!state) continue;
    add(total.surviving, state->surviving);
    add(total.ages, state->ages);
    total.survivor_plabs += state->survivor_plabs;
    total.old_plabs += state->old_plabs;
    state.reset();
  }
  return total;
}

}  // namespace heapcast
