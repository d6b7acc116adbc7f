#pragma once

#include <string>
#include <vector>

#include "tools/analysis/compare/compare.hpp"

namespace heapcast {

/// A collector in one heap.
struct CompareRow {
  const Contender& contender;
  const Forecast& forecast;
  bool is_smallest = false;

  Bytes heap() const;
  /// Why this heap is shown, or what is wrong with it.
  std::string remark() const;
};

/// Each collector in the present heap, and then in its smallest.
std::vector<CompareRow> compare_rows(const CollectorComparison& comparison);
std::string compare_text(const CollectorComparison& comparison);
std::string compare_json(const CollectorComparison& comparison);

}  // namespace heapcast
