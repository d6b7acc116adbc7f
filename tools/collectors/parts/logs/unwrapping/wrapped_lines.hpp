#pragma once

#include <optional>

#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

namespace heapcast {

/// How a mail program, an editor or a terminal has broken long lines.
struct Wrapping {
  enum class Break : std::uint8_t { at_space, anywhere, quoted_printable };

  std::size_t width = 0;
  Break kind = Break::at_space;
  bool decorated = true;  ///< whether the JVM's lines begin with decorators
};

/// Empty unless the sample's lines are broken at one width.
std::optional<Wrapping> wrapping_of(const std::deque<KeptLine>& sample);

std::unique_ptr<LineStream> rejoined(std::unique_ptr<LineStream> source, Wrapping wrapping,
                                     std::size_t longest_line);

}  // namespace heapcast
