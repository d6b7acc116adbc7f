#pragma once

#include <map>
#include <vector>

#include "sim/observer.hpp"
#include "tools/report/html/mutator_utilisation.hpp"
#include "tools/report/html/pause_distribution.hpp"
#include "tools/report/html/pause_steps.hpp"
#include "tools/report/html/thinner.hpp"

namespace heapcast::html {

struct DetailedPause {
  PauseRecord record;
  std::vector<WorkerRecord> workers;
  PauseSteps steps;
};

/// The pauses of a run, real or simulated, in bounded memory.
class PauseTrace : public Observer {
 public:
  Interests interests() const override { return {.reasons = true, .workers = true, .heap = true}; }
  void on_heap(const HeapSnapshot& snapshot) override { degenerated_.note(snapshot.time, snapshot.activity); }
  void on_workers(int id, std::span<const WorkerRecord> workers) override;
  void on_pause(const PauseRecord& pause) override;
  void on_stall(Duration start, Duration duration) override;

  /// In the order of time: all pauses of a short run. Of a long one, the longest of each kind in each
  /// interval, the longest overall, and the longest Full GCs.
  std::vector<const DetailedPause*> detailed() const;
  /// The start and length of every Full GC, up to `most_full_gcs`.
  const Thinner<Duration>& full_gcs() const { return full_gcs_; }
  const PauseDistribution& distribution() const { return distribution_; }
  const PauseSums& sums_of(PauseKind kind) const { return sums_.at(static_cast<std::size_t>(kind)); }
  const MutatorUtilisation& utilisation() const { return utilisation_; }
  /// Empty unless the program stalled.
  const MutatorUtilisation* utilisation_with_stalls() const { return stalled_ ? &with_stalls_ : nullptr; }

  static constexpr std::size_t most_full_gcs = 100'000;

 private:
  using Longest = std::multimap<Duration, DetailedPause>;

  Thinner<DetailedPause> spread_{2500};
  Longest longest_;
  Longest longest_full_;
  Thinner<Duration> full_gcs_{most_full_gcs};
  std::vector<WorkerRecord> next_workers_;
  DegeneratedSteps degenerated_;
  std::array<PauseSums, pause_kind_count> sums_;
  PauseDistribution distribution_;
  MutatorUtilisation utilisation_;
  MutatorUtilisation with_stalls_;
  bool stalled_ = false;
};

}  // namespace heapcast::html
