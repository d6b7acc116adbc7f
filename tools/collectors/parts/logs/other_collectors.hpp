#pragma once

#include <string_view>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {

/// The name of a collector that is read but not simulated, if the line can only be from one. Else empty.
std::string_view other_collector_of(const LogLine& line);

/// Whether a line without decorators has the format that JDK 8 and older write.
bool is_jdk8_line(std::string_view text);

}  // namespace heapcast
