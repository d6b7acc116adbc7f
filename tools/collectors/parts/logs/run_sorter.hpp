#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/repeated_lines.hpp"
#include "tools/collectors/parts/logs/run_reader.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"

namespace heapcast {

/// Decides which JVM run each line belongs to, whether the runs follow one another or are mixed.
class RunSorter {
 public:
  explicit RunSorter(const LogLimits& limits) : limits_(limits) {}

  /// The reader for the line that `file` returned last; null if it was read before, or is nobody's.
  RunReader* reader_for(const LogLine& line, const LogFile& file);
  /// Whether a file whose first collection is in `line` takes up where the last line's run stands.
  bool continues_with(const LogLine& line) const;

  /// In the order in which they began, with warnings about their mixing. Leaves the sorter spent.
  std::vector<GcLog> finish();

 private:
  struct OpenRun {
    RunReader reader;
    RepeatedLines lines;
    std::size_t index = 0;
  };
  /// The lines with one label. The last run is the one in progress; the others may yet be taken up again.
  struct Sender {
    std::string label;
    std::vector<std::unique_ptr<OpenRun>> runs;
  };

  RunReader* sort_line(const LogLine& line, const std::optional<RepeatedLines::Print>& print,
                       const LogFile& file);
  Sender* sender_of(const LogLine& line, const LogFile& file);
  bool is_new_sender(const LogLine& line) const;
  bool is_repeat(Sender& sender, const LogLine& line, const RepeatedLines::Print& print);
  bool resume_run(Sender& sender, const LogLine& line, bool ends);
  void begin_run(Sender& sender, const LogFile& file);
  void close_run(OpenRun& run, const std::string& label);
  void warn_of_mixing(std::vector<GcLog>& runs) const;

  LogLimits limits_;
  std::vector<std::unique_ptr<Sender>> senders_;
  std::map<std::string, Sender*> by_label_;
  Sender* current_ = nullptr;
  Sender* unlabelled_ = nullptr;  ///< a JVM without a label among those with one
  LineOrigin origin_;
  OpenRun* sole_run_ = nullptr;  ///< if there is no other, and the last line was of one of its collections
  std::optional<int> last_id_;   ///< of that line
  std::int64_t last_position_ = 0;
  std::map<std::size_t, GcLog> closed_;  ///< by index
  std::size_t begun_ = 0;
  bool senders_alternate_ = false;
  std::int64_t resumptions_ = 0;
};

}  // namespace heapcast
