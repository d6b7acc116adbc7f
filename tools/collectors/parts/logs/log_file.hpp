#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/support/line_reader.hpp"

namespace heapcast {

class SampledLines;
struct LineOrigin;

/// The lines of one log file as the JVM wrote them: out of their JSON or CSV, whole, and oldest first.
/// It reads ahead, so that the files of a rotated set can be put in order although a pipe can be read only
/// once.
class LogFile {
 public:
  /// JSON lines that could not be unwrapped, which `next` leaves out.
  struct DamagedLines {
    std::int64_t count = 0;
    std::int64_t first_number = 0;
    bool overlong = false;  ///< whether one was over the limit of a line
  };

  LogFile(const std::string& path, const LogLimits& limits);
  LogFile(InputFile file, const LogLimits& limits);
  ~LogFile();

  /// Valid until the next call.
  std::optional<LogLine> next();

  /// The first line with a GC(n), or else the first with a clock, or else an empty one.
  LogLine opening() const { return split_log_line(opening_); }
  bool has_header() const { return has_header_; }

  const std::string& name() const { return reader_.source().name(); }
  /// Whether it was found in a folder or an archive.
  bool was_found() const { return found_; }
  bool cut_short() const { return reader_.source().cut_short(); }
  const DamagedLines& damaged_lines() const { return damaged_; }
  /// What was guessed in order to read it.
  const std::vector<std::string>& notes() const { return notes_; }

  /// "file:line" of the line returned last.
  std::string place() const;
  /// That line, shortened and safe to print.
  std::string excerpt() const;
  /// Whether it is plain at a glance that nothing tells which JVM it is from.
  bool lacks_origin(const LogLine& line) const {
    return sender_.empty() && line.has_only_known_decorators(text_);
  }
  /// Which JVM it is from. `line` is that line.
  void find_origin_of(const LogLine& line, LineOrigin& origin) const;

 private:
  void choose_steps(std::size_t longest_line);
  void find_opening();

  bool found_;
  LineReader reader_;
  DamagedLines damaged_;
  std::unique_ptr<SampledLines> lines_;
  LogLineSplitter splitter_;
  std::vector<std::string> notes_;
  std::string opening_;
  bool has_header_ = false;
  std::string_view text_;
  std::string_view sender_;
  std::int64_t number_ = 0;
};

/// Whether a file that begins so may be a GC log. `whole` says that there is no more of it.
bool may_be_gc_log(std::string_view start, bool whole);

}  // namespace heapcast
