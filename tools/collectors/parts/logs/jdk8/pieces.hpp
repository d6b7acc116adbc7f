#pragma once

#include <optional>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::jdk8 {

/// Records of one JVM that follow each other in one file. On the wall clock, its times count from 1970.
struct Piece {
  GcLog log;
  std::optional<CollectorKind> collector;
  std::optional<Duration> birth;  ///< of the JVM by the wall clock, if records have both stamps
  std::optional<int> created_as;  ///< the number of its file, where rotation began it
  std::optional<int> saved_as;    ///< likewise, where rotation ended it
  bool has_header = false;
  bool exited = false;
};

/// JDK 8 has no GC numbers, so the clocks tell which pieces are one run, and where a part is missing.
std::vector<GcLog> join_pieces(std::vector<Piece> pieces);

}  // namespace heapcast::jdk8
