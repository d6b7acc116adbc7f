#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// Finds the GC numbers that no line carries. A JVM uses every one, though not always in order.
class SkippedNumbers {
 public:
  /// For a number above all before it.
  void skip(const LogGap& gap) { gaps_.emplace(gap.id.after, gap); }
  /// For one that is not.
  void fill(int id);
  std::vector<LogGap> gaps() const;

 private:
  std::map<int, LogGap> gaps_;  ///< by the first number after each
};

/// What the lines of a run showed beside its records. It goes with the log's plug-ins until the run is whole.
struct LineTally {
  std::vector<int> announced;  ///< the GC(n) of each line that opens a pause
  std::vector<int> detailed;   ///< those with lines from inside a pause, or of a phase that follows one
  std::optional<Change<int>> numbers;  ///< the lowest and the highest
  std::int64_t repeated_events = 0;    ///< closing lines that were left out
  std::int64_t dropped_messages = 0;
  std::int64_t clock_steps = 0;
  Duration longest_clock_step;

  void expect_pause(int id) {
    if (detailed.empty() || detailed.back() != id) detailed.push_back(id);
  }
  void append(const LineTally& later);
};

/// Warns of pauses that are missing, doubled or never closed, and of what else the tally holds, which it
/// spends.
void add_line_warnings(GcLog& log);

}  // namespace heapcast
