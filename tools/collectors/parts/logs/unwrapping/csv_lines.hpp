#pragma once

#include <optional>
#include <vector>

#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

namespace heapcast {

struct CsvLayout {
  char separator = ',';
  std::size_t message_column = 0;
  std::vector<std::size_t> sender_columns;
};

/// Empty unless the sample is a table with the log's lines in one column.
std::optional<CsvLayout> csv_layout_of(const std::deque<KeptLine>& sample);

std::unique_ptr<LineStream> csv_column(std::unique_ptr<LineStream> source, CsvLayout layout,
                                       std::size_t longest_line);

}  // namespace heapcast
