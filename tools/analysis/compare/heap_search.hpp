#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/forecast/busiest_part.hpp"
#include "tools/analysis/tune/trials.hpp"

namespace heapcast {

/// From the mildest to the worst.
enum class HeapFault : std::uint8_t {
  none,
  slow,  ///< nothing fails, but the program takes too much longer than in a roomy heap
  misses_requirement,
  fails,
};

/// Bisects between a heap that serves and one that does not. Heaps go by their steps from the present one.
class HeapSearch {
 public:
  // Rules of thumb.
  static constexpr double tolerated_slowdown = 0.1;
  static constexpr int finest_steps = 2;

  /// Requirements on totals are about the whole program, of which the scenario may cover only a share.
  HeapSearch(const Scenario& scenario, double share_of_program, const std::vector<Requirement>& requirements,
             int jobs);

  HeapFault fault_at(int steps);
  /// Empty if none that the machine can hold serves.
  std::optional<int> smallest();
  /// By `stride` steps, as far as the machine can hold.
  std::optional<int> larger_than(int steps, int stride) const;
  std::vector<std::string> flags_at(int steps) const;

  /// Whether the search sees less than the scenario.
  bool is_on_a_part() const { return part_.has_value(); }
  /// Where pauses do all the work, a Full GC is none.
  bool is_failure(const Summary& run) const;

 private:
  bool serves(int steps) { return fault_at(steps) == HeapFault::none; }
  TuneSetting setting_at(int steps) const { return present_.with_heap(step_heap(present_.heap, steps)); }
  std::vector<RunFigures> runs_at(int steps);
  HeapFault fault_of(const RunFigures& run, const RunFigures& roomy) const;

  std::optional<ProgramPart> part_;
  TuneRequest request_;
  TuneSetting present_;
  Trials trials_;
  bool is_concurrent_;
  int roomy_ = 0;
  std::vector<RunFigures> roomy_runs_;
};

}  // namespace heapcast
