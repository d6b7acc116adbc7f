#include "tools/support/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <stdexcept>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

bool starts_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  return trim(text).substr(0, 1).find_first_of("=+-@") == 0;
}

using Digits = std::array<char, 400>;  // the largest double has 309

/// Exact decimal conversion is slow, so where rounding leaves no doubt it is done on an integer.
std::string_view fixed_digits(double value, int decimals, Digits& buffer) {
  constexpr std::array scales{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
  char* const end = buffer.data() + buffer.size();
  const double scaled = decimals >= 0 && decimals < std::ssize(scales) ? value * scales.at(decimals) : -1;
  const bool small = scaled >= 0 && scaled < 1e12;
  auto whole = small ? static_cast<std::int64_t>(scaled) : 0;
  const double beyond_half = scaled - static_cast<double>(whole) - 0.5;
  if (!small || std::abs(beyond_half) < 1e-3)
    return {buffer.data(), std::to_chars(buffer.data(), end, value, std::chars_format::fixed, decimals).ptr};
  whole += beyond_half > 0 ? 1 : 0;
  char* first = end;
  for (int place = 0; place <= decimals || whole > 0; ++place, whole /= 10) {
    if (place == decimals) *--first = '.';
    *--first = static_cast<char>('0' + whole % 10);
  }
  return {first, end};
}

}  // namespace

CsvWriter::CsvWriter(std::ostream& out, const std::vector<std::string>& columns)
    : out_(out), columns_(columns.size()) {
  for (const std::string& column : columns) text(column);
  end_row();
}

CsvWriter& CsvWriter::text(std::string_view value) {
  // Some spreadsheets split at semicolons and tabs too, which could start a cell inside this one.
  const bool quoted = std::ranges::any_of(
      value, [](char c) { return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n'; });
  add_cell(quoted ? "\"" : "");
  if (starts_like_formula(value)) row_ += '\'';
  for (const char c : value) {
    if (c == '"') row_ += c;
    row_ += c;
  }
  if (quoted) row_ += '"';
  return *this;
}

CsvWriter& CsvWriter::integer(std::optional<std::int64_t> value) {
  std::array<char, 24> buffer;
  char* const first = buffer.data();
  add_cell({first, value ? std::to_chars(first, first + buffer.size(), *value).ptr : first});
  return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> value, int decimals) {
  if (!value || !std::isfinite(*value)) return integer(std::nullopt);
  if (*value == 0) return integer(0);
  Digits buffer;
  std::string_view digits = fixed_digits(*value, decimals, buffer);
  if (decimals > 0) digits = digits.substr(0, digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.remove_suffix(1);
  add_cell(digits == "-0" ? "0" : digits);
  return *this;
}

void CsvWriter::end_row() {
  if (cells_ > columns_) throw std::logic_error("a CSV row has more cells than its heading");
  while (cells_ < columns_) add_cell("");
  row_ += '\n';
  out_ << row_;
  row_.clear();
  cells_ = 0;
}

void CsvWriter::add_cell(std::string_view cell) {
  if (cells_++ > 0) row_ += ',';
  row_ += cell;
}

}  // namespace heapcast
