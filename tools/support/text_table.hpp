#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

enum class Align : std::uint8_t { left, right };

/// Columns for a terminal. A heading is a row like any other, and an empty row is a blank line.
class TextTable {
 public:
  /// The last alignment also holds for any further columns.
  explicit TextTable(std::vector<Align> alignments = {Align::left, Align::right});

  void add_row(std::vector<std::string> cells);
  /// Every line begins with `indent` and ends with a line feed.
  std::string render(std::string_view indent = "") const;

 private:
  std::vector<Align> alignments_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace heapcast
