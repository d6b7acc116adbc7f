#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/profile/profile.hpp"

// The cells and tables that a profile's report and a diff's share.
namespace heapcast::markdown {

/// A user's text as a code span that cannot end a cell.
std::string code(std::string_view text);
/// A user's text with Markdown's punctuation escaped.
std::string plain(std::string_view text);
/// "4.4%", or "<0.1%".
std::string share(Bytes part, Bytes whole);
/// "Samples" or "Objects".
std::string count_heading(const Sampling& sampling, Measure measure);

/// Padded, so that it also reads well in a terminal.
class Table {
 public:
  /// The columns from `first_figure` up to `end_figure` are set to the right.
  Table(std::vector<std::string> headings, std::size_t first_figure, std::size_t end_figure);

  void add_row(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  /// Ends with a blank line.
  std::string render() const;

 private:
  std::vector<std::vector<std::string>> rows_;
  std::size_t first_figure_;
  std::size_t end_figure_;
};

/// Appends a function's method and class.
void add_function_cells(std::vector<std::string>& cells, std::string_view function);

}  // namespace heapcast::markdown
