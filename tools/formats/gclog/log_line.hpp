#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/units.hpp"
#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {

/// One line of unified logging, split into its decorators and its message.
struct LogLine {
  enum class Level : std::uint8_t { unknown, info, detail };

  int decorators = 0;  ///< how many; 0 also for a line that is not from the JVM
  std::optional<Duration> uptime;
  std::optional<Duration> wall;  ///< since 1970, or by a nanosecond counter
  Level level = Level::unknown;
  std::string_view tags;  ///< empty if the log has none
  std::optional<int> id;  ///< the n of GC(n)
  std::string_view message;

  /// False only if the tags rule it out.
  bool may_be_gc() const {
    return tags.empty() || (has_prefix(tags, "gc") && (tags.size() == 2 || tags[2] == ','));
  }
  /// Whether `text`, from which this was split, has no prefix, and no host, process or thread either.
  bool has_only_known_decorators(std::string_view text) const {
    const int known =
        (uptime ? 1 : 0) + (wall ? 1 : 0) + (tags.empty() ? 0 : 1) + (level == Level::unknown ? 0 : 1);
    return decorators == known && text.size() > 1 && text[0] == '[' && is_digit(text[1]);
  }
};

/// Skips whatever a container runtime, a journal or the application put before the decorators.
/// The result points into `text`.
LogLine split_log_line(std::string_view text);

/// A faster `split_log_line` for the lines of a file in turn, half of which begin like the one before.
class LogLineSplitter {
 public:
  LogLine split(std::string_view text);

 private:
  std::string head_;  ///< the last line up to its message
  LogLine last_;
  std::size_t tags_offset_ = 0;
};

}  // namespace heapcast
