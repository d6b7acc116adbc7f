#include "tools/support/text_table.hpp"

#include <algorithm>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

std::size_t utf8_cell_width(std::string_view cell) {
  return std::count_if(cell.begin(), cell.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

TextTable::TextTable(std::vector<Align> alignments) : alignments_(std::move(alignments)) {
  if (alignments_.empty()) alignments_.push_back(Align::left);
}

void TextTable::add_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string TextTable::render(std::string_view indent) const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], utf8_cell_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - utf8_cell_width(row[i]), ' ');
      const bool left = alignments_[std::min(i, alignments_.size() - 1)] == Align::left;
      line += left ? row[i] + padding : padding + row[i];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace heapcast
