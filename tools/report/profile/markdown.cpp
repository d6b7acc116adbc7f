#include "tools/report/profile/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/profile/frames.hpp"
#include "tools/support/text.hpp"

namespace heapcast::markdown {
namespace {

std::size_t characters_in(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](unsigned char c) { return (c & 0xc0U) != 0x80; });
}

}  // namespace

std::string code(std::string_view text) {
  if (text.empty()) return "";
  std::string span = "`";
  for (const char c : printable(text)) {
    if (c == '|') span += '\\';
    span += c == '`' ? '\'' : c == '\n' ? ' ' : c;
  }
  return span + "`";
}

std::string plain(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*[]<>|&").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

std::string share(Bytes part, Bytes whole) {
  const double percent = whole.positive() ? 100 * (part / whole) : 0;
  return percent > 0 && percent < 0.05 ? "<0.1%" : fmt::format("{:.1f}%", percent);
}

std::string count_heading(const Sampling& sampling, Measure measure) {
  return sampling.counts_samples && measure == Measure::allocated ? "Samples" : "Objects";
}

Table::Table(std::vector<std::string> headings, std::size_t first_figure, std::size_t end_figure)
    : rows_{std::move(headings)}, first_figure_(first_figure), end_figure_(end_figure) {}

std::string Table::render() const {
  constexpr std::size_t widest_padded = 60;
  std::vector<std::size_t> widths(rows_.front().size(), 3);
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], std::min(characters_in(row.at(i)), widest_padded));
  }
  const auto is_figure = [&](std::size_t i) { return i >= first_figure_ && i < end_figure_; };
  std::string text;
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const std::string padding(widths[i] - std::min(widths[i], characters_in(row[i])), ' ');
      text += "| " + (is_figure(i) ? padding + row[i] : row[i] + padding) + " ";
    }
    text += "|\n";
    if (&row != &rows_.front()) continue;
    for (std::size_t i = 0; i < widths.size(); ++i)
      text += "| " + std::string(widths[i] - 1, '-') + (is_figure(i) ? ": " : "- ");
    text += "|\n";
  }
  return text + "\n";
}

void add_function_cells(std::vector<std::string>& cells, std::string_view function) {
  const auto [location, method] = split_function(function);
  cells.insert(cells.end(), {code(method), code(location)});
}

}  // namespace heapcast::markdown
