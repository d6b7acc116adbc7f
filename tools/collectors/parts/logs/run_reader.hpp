#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/collectors/parts/logs/event_lines.hpp"
#include "tools/collectors/parts/logs/line_tally.hpp"
#include "tools/collectors/parts/logs/log_format.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {

/// Turns the lines of one JVM run into a `GcLog`.
class RunReader {
 public:
  RunReader();

  /// Whether the line cannot be of this run: a header after collections, or a step back in time or in GC(n).
  bool ends_before(const LogLine& line) const;
  /// Whether a file whose first collection is in `line` takes up where this run stands.
  bool continues_with(const LogLine& line) const;

  /// Whether the line's GC(n) lies further ahead than the disorder of a whole log explains.
  bool skips_to(const LogLine& line) const;

  /// Whether this run is a piece that fits between the end of `earlier` and the line.
  bool lies_between(const RunReader& earlier, const LogLine& line) const;

  /// For a line that is left out because it was read before.
  void note_repeated(const LogLine& line);
  /// False for a GC line that was not understood.
  bool read(const LogLine& line);
  /// Whether any line so far shows this to be a GC log.
  bool has_content() const { return collector_named_ || last_id_.has_value(); }
  bool has_collections() const { return last_id_.has_value(); }
  bool collector_is_named() const { return collector_named_; }
  std::size_t records() const { return log_.pauses.size() + log_.phases.size() + log_.cycles.size(); }
  GcLog& log() { return log_; }
  /// Leaves the reader spent.
  GcLog finish();

 private:
  bool goes_back_in_time(const LogLine& line) const;
  bool is_of_open_cycle(const LogLine& line) const;
  void advance_clock(const LogLine& line);
  void note_clock_step(Duration step);
  bool read_header(const LogLine& line);
  bool read_outside_collection(const LogLine& line);
  bool read_in_collection(LogLine line, int id);
  void note_id(int id);
  void add_skipped_numbers();
  void announce_pause(std::string_view name, int id);
  Reading read_event(std::string_view message, int id);
  Reading read_workers(Scanner& in, int id);
  Reading read_cpu_times(Scanner& in, int id);
  void add_pause(const EventLine& event, int id);
  void add_phase(const EventLine& event, int id);

  Reading read_own_line(const LogLine& line);
  /// That of the default collector, until the log shows its own.
  CollectorLogReader& own_reader() {
    return *readers_[static_cast<std::size_t>(collector_.value_or(CollectorKind()))];
  }
  void fill_spaces();
  PauseRecord& pause_in_progress(int id);

  GcLog log_;
  std::optional<CollectorKind> collector_;
  bool collector_named_ = false;
  bool exited_ = false;
  int decorators_ = 0;  ///< of this run's GC lines, to tell them from the application's

  Duration now_;
  std::optional<Duration> first_time_;
  std::optional<int> last_id_;  ///< the highest so far
  int first_id_ = 0;
  int lowest_id_ = 0;
  Duration last_id_time_;  ///< of the last line with any GC(n)
  Duration clock_shift_;   ///< makes up for the wall clock's steps back
  SkippedNumbers skipped_;
  LineTally tally_;
  std::string open_pause_;  ///< the name of the one that was announced last, until any closes

  PauseRecord pause_;  ///< the details that stand before its closing line
  bool pause_is_spent_ = false;
  int marking_workers_ = 0;
  Duration event_time_;                                       ///< of all pauses, phases and cycles
  std::vector<std::unique_ptr<CollectorLogReader>> readers_;  ///< by collector
};

}  // namespace heapcast
