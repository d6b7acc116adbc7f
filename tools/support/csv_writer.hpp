#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// Streams comma-separated rows, cell by cell.
class CsvWriter {
 public:
  /// Writes the heading.
  CsvWriter(std::ostream& out, const std::vector<std::string>& columns);

  /// Quoted where needed. Text that a spreadsheet would take for a formula gets an apostrophe in front.
  CsvWriter& text(std::string_view value);
  /// An absent value is an empty cell.
  CsvWriter& integer(std::optional<std::int64_t> value);
  /// With at most so many decimals. An absent or non-finite value is an empty cell.
  CsvWriter& number(std::optional<double> value, int decimals = 6);
  /// Leaves the remaining cells empty. Throws std::logic_error if there are too many.
  void end_row();

 private:
  void add_cell(std::string_view cell);

  std::ostream& out_;
  std::size_t columns_;
  std::size_t cells_ = 0;
  std::string row_;
};

}  // namespace heapcast
