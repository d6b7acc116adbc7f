#pragma once

#include <optional>
#include <string>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {

/// Puts Shenandoah's cycles together. Its log has no line for a cycle as a whole: a cycle is the
/// phases and pauses that share a GC(n), after the trigger that stands before them.
class ShenandoahCycles {
 public:
  /// Reads a trigger, a cancellation, or a line with figures.
  Reading read(const LogLine& line, GcLog& log);
  void add(const PhaseRecord& phase, GcLog& log);
  /// Also gives a Full GC whose line has no cause that of its trigger.
  void add(PauseRecord& pause, GcLog& log);
  void finish(GcLog& log);

 private:
  struct OpenCycle {
    CycleRecord record;
    bool evacuated = false;
    bool cancelled = false;
    bool finished = false;
  };

  ShenandoahFigures& figures_of(int id, GcLog& log);
  OpenCycle& extend(int id, Duration start, Duration end, GcLog& log);
  void close(GcLog& log);
  void read_free(Scanner& in, const LogLine& line, GcLog& log);
  bool read_old_figures(Scanner& in, int id, GcLog& log);
  bool read_figures(Scanner& in, int id, GcLog& log);

  std::optional<OpenCycle> open_;
  bool next_cancelled_ = false;
  ShenandoahFigures next_;  ///< from the lines before the first with the collection's GC(n)
};

}  // namespace heapcast
