#include "tools/common/csv_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <stdexcept>

#include "tools/common/text.hpp"

namespace heapcast {
namespace {

bool starts_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  return trim(text).find_first_of("=+-@") == 0;
}

}  // namespace

CsvWriter::CsvWriter(std::ostream& out, const std::vector<std::string>& columns)
    : out_(out), columns_(columns.size()) {
  for (const std::string& column : columns) text(column);
  end_row();
}

CsvWriter& CsvWriter::text(std::string_view value) {
  // Some spreadsheets split at semicolons and tabs too, which could start a cell inside this one.
  const bool quoted = value.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  add_cell(quoted ? "\"" : "");
  if (starts_like_formula(value)) row_ += '\'';
  for (const char c : value) row_.append(c == '"' ? 2 : 1, c);
  if (quoted) row_ += '"';
  return *this;
}

CsvWriter& CsvWriter::integer(std::optional<std::int64_t> value) {
  add_cell(value ? std::to_string(*value) : "");
  return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> value, int decimals) {
  if (!value || !std::isfinite(*value)) return integer(std::nullopt);
  std::array<char, 400> buffer;  // the largest double has 309 digits
  const char* end =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), *value, std::chars_format::fixed, decimals)
          .ptr;
  std::string_view digits(buffer.data(), end - buffer.data());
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
