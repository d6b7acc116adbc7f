#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "sim/core/records.hpp"

namespace heapcast::html {

/// The lengths of all pauses, in memory that does not grow with their number.
class PauseDistribution {
 public:
  struct Step {
    double share = 0;  ///< of all pauses that are at most this long
    Duration length;
  };
  struct Totals {
    std::int64_t count = 0;
    Duration total;
    Duration longest;
  };

  void add(const PauseRecord& pause);

  /// Ascending. Pauses within 1% of each other may share a step, at the length of the longest.
  std::vector<Step> steps() const;
  const Totals& of_kind(PauseKind kind) const { return kinds_.at(static_cast<std::size_t>(kind)); }
  std::int64_t count() const { return count_; }

 private:
  std::map<int, Totals> bins_;
  std::array<Totals, pause_kind_count> kinds_{};
  std::int64_t count_ = 0;
};

}  // namespace heapcast::html
