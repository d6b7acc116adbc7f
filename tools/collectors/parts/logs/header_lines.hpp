#pragma once

#include <optional>
#include <string_view>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/formats/gclog/scanner.hpp"

// Reads the lines that a JVM writes as it starts and as it exits.
namespace heapcast {

bool is_header_line(const LogLine& line);
/// The collector, if this is the line that names it.
std::optional<CollectorKind> collector_named_by(const LogLine& line);
/// Adds what a header line shows to `header`.
Reading read_header_line(std::string_view message, LogHeader& header);

/// Lowers `header.jdk_at_most` to `jdk`.
void note_newest_jdk(LogHeader& header, int jdk);

/// What the heap printout at exit shows, from its line with the totals.
struct ExitHeap {
  Bytes used;
  std::optional<Bytes> max;
};
std::optional<ExitHeap> read_exit_heap(std::string_view message);

}  // namespace heapcast
