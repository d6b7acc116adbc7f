#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include "tools/analysis/tune/setting.hpp"
#include "tools/analysis/tune/trials.hpp"

namespace heapcast {

/// A setting, with how it did on the search's cases under the margin of load.
struct TuneCandidate {
  TuneSetting setting;
  double miss = 0;    ///< the mean; 0 if every case meets the requirements
  double value = 0;   ///< the mean of the figure to minimize
  double gc_cpu = 0;  ///< settles ties

  bool passes() const { return miss == 0; }
};

/// A greedy search. It finds the best heap for the flags that it has, then adds the one change that helps
/// most, as long as one clearly does, and in the end drops those that are no longer needed.
class FlagSearch {
 public:
  FlagSearch(const TuneRequest& request, Trials& trials, TrialCases cases);

  /// From now on a setting must pass these too.
  void add_cases(const TrialCases& cases);

  TuneCandidate judge(const TuneSetting& setting);
  /// Never changes the collector of `start`.
  TuneCandidate improve(const TuneSetting& start);
  /// For a winner that has failed its check: searches on if there is time, else only gives it more heap.
  TuneCandidate mend(const TuneSetting& failed);
  /// By enough to be worth a change of flags, times `strictness`.
  bool clearly_better(const TuneCandidate& a, const TuneCandidate& b, double strictness = 1) const;

  bool ran_out_of_time() const { return ran_out_of_time_; }
  /// No heap is made larger than this.
  Bytes largest_heap() const { return largest_heap_; }

 private:
  TuneCandidate rate(const TuneSetting& setting, const std::vector<RunFigures>& runs) const;
  bool minimizes_heap() const;
  /// What counts before the figure to minimize: the heap, where it is larger than the user allowed for.
  Bytes excess_heap(const TuneCandidate& candidate) const;

  TuneCandidate best_heap(const TuneSetting& setting);
  TuneCandidate narrow_heap(TuneCandidate passing);
  std::vector<TuneSetting> promising_changes(const TuneCandidate& current);
  std::optional<TuneCandidate> best_change(const TuneCandidate& current);
  TuneCandidate without_needless_changes(TuneCandidate current);
  bool time_is_up();

  const TuneRequest& request_;
  Trials& trials_;
  TrialCases cases_;
  Bytes present_heap_;
  Bytes largest_heap_;
  Bytes free_heap_;  ///< up to here the heap may be spent on the figure to minimize
  bool ran_out_of_time_ = false;
};

}  // namespace heapcast
