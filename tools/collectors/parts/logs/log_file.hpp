#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/support/line_reader.hpp"

namespace heapcast {

/// The lines of one log file. It reads ahead to its first collection, so that the files of a rotated
/// set can be put in order although a pipe can be read only once.
class LogFile {
 public:
  /// Docker's JSON lines that could not be unwrapped, which `next` leaves out.
  struct DamagedLines {
    std::int64_t count = 0;
    std::int64_t first_number = 0;
  };

  LogFile(const std::string& path, const LogLimits& limits);

  /// Valid until the next call.
  std::optional<LogLine> next();

  /// The first line with a GC(n), or else the first with a clock, or else an empty one.
  LogLine opening() const { return split_log_line(opening_); }
  bool has_header() const { return has_header_; }

  const std::string& name() const { return lines_.source().name(); }
  bool cut_short() const { return lines_.source().cut_short(); }
  const DamagedLines& damaged_lines() const { return damaged_; }
  /// "file:line" of the line returned last.
  std::string place() const;
  /// That line, shortened and safe to print.
  std::string excerpt() const;

 private:
  struct HeldLine {
    std::int64_t number;
    std::string text;
  };

  std::optional<std::string_view> next_text();

  LineReader lines_;
  std::deque<HeldLine> held_;
  std::string opening_;
  bool has_header_ = false;
  std::string owned_;
  std::string_view text_;
  std::int64_t number_ = 0;
  DamagedLines damaged_;
};

}  // namespace heapcast
