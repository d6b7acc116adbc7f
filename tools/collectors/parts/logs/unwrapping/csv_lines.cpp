#include "tools/collectors/parts/logs/unwrapping/csv_lines.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {
namespace {

/// The fields of one record of RFC 4180, which a quoted field may carry over several lines.
class CsvRecord {
 public:
  CsvRecord(char separator, std::size_t longest) : separator_(separator), longest_(longest) {}

  /// Returns whether the record is complete.
  bool add(std::string_view line) {
    if (quoted_) {
      text_ += '\n';
    } else {
      text_.clear();
      ends_.clear();
    }
    while (true) {
      if (!quoted_ && line.starts_with('"')) {
        quoted_ = true;
        line.remove_prefix(1);
      }
      if (quoted_ && !take_quoted(line) && text_.size() < longest_) return false;
      quoted_ = false;  // also where a stray quote would swallow the file
      const std::size_t end = line.find(separator_);
      text_ += line.substr(0, end);
      ends_.push_back(text_.size());
      if (end == std::string_view::npos) return true;
      line.remove_prefix(end + 1);
    }
  }

  std::size_t size() const { return ends_.size(); }
  /// Empty beyond the last.
  std::string_view field(std::size_t column) const {
    if (column >= size()) return {};
    const std::size_t start = column == 0 ? 0 : ends_[column - 1];
    return std::string_view(text_).substr(start, ends_[column] - start);
  }

 private:
  /// Returns whether the closing quote was there.
  bool take_quoted(std::string_view& line) {
    for (std::size_t quote = line.find('"'); quote != std::string_view::npos; quote = line.find('"')) {
      const bool doubled = line.substr(quote + 1).starts_with('"');
      text_ += line.substr(0, quote + (doubled ? 1 : 0));
      line.remove_prefix(quote + (doubled ? 2 : 1));
      if (!doubled) return true;
    }
    text_ += std::exchange(line, {});
    return false;
  }

  char separator_;
  std::size_t longest_;
  std::string text_;
  std::vector<std::size_t> ends_;
  bool quoted_ = false;
};

class CsvColumn final : public LineStream {
 public:
  CsvColumn(std::unique_ptr<LineStream> source, CsvLayout layout, std::size_t longest_line)
      : source_(std::move(source)), layout_(std::move(layout)), record_(layout_.separator, longest_line) {}

  bool next(TextLine& line) override {
    while (rest_.empty()) {
      if (!source_->next(line)) return false;
      if (!record_.add(line.text)) continue;
      number_ = line.number;
      rest_ = record_.field(layout_.message_column);
      sender_.clear();
      for (const std::size_t column : layout_.sender_columns)
        sender_.append(sender_.empty() ? "" : " ").append(record_.field(column));
    }
    const std::size_t end = std::min(rest_.find('\n'), rest_.size());
    line = {rest_.substr(0, end), sender_, number_};
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return true;
  }

 private:
  std::unique_ptr<LineStream> source_;
  CsvLayout layout_;
  CsvRecord record_;
  std::string_view rest_;
  std::string sender_;
  std::int64_t number_ = 0;
};

/// JSON has commas and quotes too.
bool is_json_line(const KeptLine& line) {
  return contains(line.text, "\":");
}

struct CsvTrial {
  CsvLayout layout;
  std::size_t header_size = 0;  ///< 0 without a header
  int regular_rows = 0;         ///< those with as many fields as the header, less the others
  std::ptrdiff_t events = 0;    ///< whole ones in the message column
};

void read_csv_header(const CsvRecord& record, CsvTrial& trial) {
  trial.layout.sender_columns.clear();
  for (std::size_t column = 0; column < record.size(); ++column) {
    if (names_sender_field(record.field(column))) trial.layout.sender_columns.push_back(column);
    if (!names_message_field(record.field(column)) || trial.header_size > 0) continue;
    trial.layout.message_column = column;
    trial.header_size = record.size();
  }
}

CsvTrial try_csv(const std::deque<KeptLine>& sample, char separator) {
  constexpr int most_title_rows = 5;
  CsvTrial trial{.layout = {.separator = separator}};
  CsvRecord record(separator, 1 << 16);
  std::map<std::size_t, std::ptrdiff_t> events;  // by column
  int rows = 0;
  for (const KeptLine& line : sample) {
    if (!record.add(line.text) || line.text.empty()) continue;
    if (trial.header_size > 0)
      trial.regular_rows += record.size() == trial.header_size && !line.text.starts_with('{') ? 1 : -1;
    if (record.size() < 2) continue;
    if (++rows <= most_title_rows && trial.header_size == 0 && !is_json_line(line) && !is_jvm_text(line.text))
      read_csv_header(record, trial);
    for (std::size_t column = 0; column < record.size(); ++column) {
      const std::string_view field = record.field(column);
      if (closes_event(field.substr(0, field.find('\n')))) ++events[column];
    }
  }
  for (const auto& [column, count] : events) {
    if (count <= trial.events) continue;
    trial.events = count;
    trial.layout.message_column = column;
  }
  return trial;
}

}  // namespace

std::optional<CsvLayout> csv_layout_of(const std::deque<KeptLine>& sample) {
  const auto events =
      std::ranges::count_if(sample, [](const KeptLine& line) { return closes_event(line.text); });
  if (sample.empty() || (events > 0 && sample.front().text.starts_with('['))) return std::nullopt;
  std::optional<CsvTrial> best;
  for (const char separator : {',', ';', '\t'}) {
    CsvTrial trial = try_csv(sample, separator);
    const bool fits = trial.regular_rows > 0
                          ? trial.events >= events
                          : trial.events > events && std::ranges::none_of(sample, is_json_line);
    if (fits && (!best || trial.events > best->events)) best = std::move(trial);
  }
  return best ? std::optional(best->layout) : std::nullopt;
}

std::unique_ptr<LineStream> csv_column(std::unique_ptr<LineStream> source, CsvLayout layout,
                                       std::size_t longest_line) {
  return std::make_unique<CsvColumn>(std::move(source), std::move(layout), longest_line);
}

}  // namespace heapcast
