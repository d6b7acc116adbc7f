#pragma once

#include <cstdint>
#include <vector>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {

/// Knows the lines that come again where two captures of a log overlap, or where a shipper sent them twice.
/// It remembers the last half a million lines at least.
class RepeatedLines {
 public:
  /// What is remembered of a line.
  struct Print {
    std::int64_t position = 0;  ///< its stamp, or in a log without a clock its GC(n)
    std::size_t hash = 0;
  };

  /// Empty for a line that could be the same by chance.
  static std::optional<Print> print_of(const LogLine& line);

  bool has(const Print& print, const LogLine& line);
  void add(const Print& print);

 private:
  bool find(const Print& print);

  std::vector<Print> prints_;  ///< each with the highest position so far, which keeps them sorted
  std::size_t next_ = 0;       ///< the one after the last that was found; 0 outside a repeated part
};

}  // namespace heapcast
