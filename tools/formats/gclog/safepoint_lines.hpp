#pragma once

#include <string_view>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// Counts a line of -Xlog:safepoint or -XX:+PrintGCApplicationStoppedTime. Returns false for any other.
bool read_safepoint(std::string_view message, Duration now, Safepoints& safepoints);

}  // namespace heapcast
