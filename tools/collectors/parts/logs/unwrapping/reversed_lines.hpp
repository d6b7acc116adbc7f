#pragma once

#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

namespace heapcast {

enum class LineOrder : std::uint8_t {
  oldest_first,
  newest_first,
  newest_stamp_first,  ///< sorted by time, so that lines with one stamp have kept their order
};

LineOrder line_order_of(const std::deque<KeptLine>& sample);

/// Reads all of `source` at once, and keeps all but its last megabyte in a temporary file.
std::unique_ptr<LineStream> turned_around(LineStream& source, LineOrder order, const std::string& name);

}  // namespace heapcast
