#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/units.hpp"
#include "tools/support/text_source.hpp"

namespace heapcast {

/// Streams the lines of a `TextSource` in bounded memory.
class LineReader {
 public:
  /// A line longer than `line_limit` loses its end, and `overlong` says so.
  LineReader(const std::string& path, Bytes file_limit, Bytes line_limit);
  LineReader(InputFile file, Bytes line_limit);

  /// The next line without its end, valid until the next call. Runs of NUL, which a crash or a
  /// truncating log rotation leaves, are dropped and end a line.
  std::optional<std::string_view> next();

  /// Of the line returned last, from 1.
  std::int64_t number() const { return number_; }
  bool overlong() const { return overlong_; }
  /// Whether the line returned last lacks its line end, and so may have been cut.
  bool unfinished() const { return unfinished_; }
  const TextSource& source() const { return source_; }

 private:
  bool refill();
  void keep(std::string_view part);

  TextSource source_;
  std::size_t line_limit_;
  std::string_view rest_;
  std::string joined_;  ///< a line that spans pieces
  std::int64_t number_ = 0;
  bool rest_has_nul_ = false;
  bool overlong_ = false;
  bool unfinished_ = false;
};

}  // namespace heapcast
