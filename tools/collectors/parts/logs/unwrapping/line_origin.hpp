#pragma once

#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"
#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {

/// What tells the lines of one JVM from those of another in the same stream.
struct LineOrigin {
  std::string label;  ///< empty if nothing does
  /// Otherwise the label may also be a thread's number, or words of the application.
  bool certain = false;
};

/// `line` is the split `text`. Fills in `origin`, whose memory is so used again.
void find_origin(const TextLine& text, const LogLine& line, LineOrigin& origin);

/// The service in a prefix of Docker Compose, kubectl or syslog, or else nothing.
std::string_view sender_in_prefix(std::string_view prefix);

}  // namespace heapcast
