#include "tools/collectors/parts/logs/unwrapping/envelopes.hpp"

#include <array>
#include <utility>

#include "tools/collectors/parts/logs/unwrapping/json_record.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// Gathers the parts of one line.
class LineParts {
 public:
  explicit LineParts(std::size_t longest_line) : longest_line_(longest_line) {}

  /// Returns whether `text` is a whole line now.
  bool add(std::string_view& text, bool partial) {
    if (!waiting_ && !partial) return true;
    if (!std::exchange(waiting_, partial)) joined_.clear();
    joined_ += text.substr(0, longest_line_ - joined_.size());
    text = joined_;
    return !partial;
  }
  /// At the end of the file: whether parts were left, which `text` then holds.
  bool take_rest(std::string_view& text) {
    text = {};
    return waiting_ && add(text, false);
  }

 private:
  std::size_t longest_line_;
  std::string joined_;
  bool waiting_ = false;
};

/// As in "2024-01-02T03:04:05.678901234Z stdout P the start of a li".
class CriLines final : public LineStream {
 public:
  CriLines(std::unique_ptr<LineStream> source, std::size_t longest_line)
      : source_(std::move(source)), parts_{LineParts(longest_line), LineParts(longest_line)} {}

  bool next(TextLine& line) override {
    while (source_->next(line)) {
      if (line.text.empty() || !is_digit(line.text.front())) return true;
      Scanner in(line.text);
      const bool is_error = in.after(" ").take("stderr ");
      if (!is_error) in.expect("stdout ");
      const bool partial = in.take("P");
      if (!partial) in.expect("F");
      if (!in.done() && !in.expect(" ").ok()) return true;
      line.text = in.rest();
      number_ = line.number;
      if (parts_[is_error ? 1 : 0].add(line.text, partial)) return true;
    }
    line = {.number = number_};
    return parts_[0].take_rest(line.text) || parts_[1].take_rest(line.text);
  }

 private:
  std::unique_ptr<LineStream> source_;
  std::array<LineParts, 2> parts_;  ///< of standard output and standard error
  std::int64_t number_ = 0;
};

class JsonLines final : public LineStream {
 public:
  JsonLines(std::unique_ptr<LineStream> source, std::size_t longest_line, LogFile::DamagedLines& damaged)
      : source_(std::move(source)), longest_line_(longest_line), damaged_(damaged), parts_(longest_line) {}

  bool next(TextLine& line) override {
    while (rest_.empty()) {
      if (!source_->next(line)) return parts_.take_rest((line = {.number = record_.number}).text);
      if (!may_be_json(line.text) || !unwrap(line)) return true;
    }
    const std::size_t end = std::min(rest_.find('\n'), rest_.size());
    line = {rest_.substr(0, end), record_.sender, record_.number};
    if (line.text.ends_with('\r')) line.text.remove_suffix(1);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return true;
  }

 private:
  static bool may_be_json(std::string_view text) {
    if (text.size() < 2) return false;
    if (text.front() == '[') return text[1] == '{' || text.back() == '}';
    return text.front() == '{' || text.front() == '"' || text.front() <= ' ' || text.back() == '}';
  }

  /// False if the line is plain text after all.
  bool unwrap(const TextLine& line) {
    std::string_view text = trim(line.text);
    if (text.ends_with(',')) text.remove_suffix(1);  // an element of an array
    const std::size_t start = text.starts_with("[{") && text.ends_with(']') ? 0 : text.find('{');
    record_ = line;
    if (text.starts_with('"')) {  // one member of an indented record
      return contains(text, "\":") && read(member_.assign("{").append(text).append("}"));
    }
    if (start == std::string_view::npos || !contains(text, "\":")) return false;
    const std::string_view prefix = text.substr(0, start);
    if (record_.sender.empty()) record_.sender = sender_in_prefix(prefix);
    const bool last_element = text.ends_with("}]") && text[start] == '{';
    if (read(text.substr(start, text.size() - start - (last_element ? 1 : 0)))) return true;
    if (prefix.size() > 1 || (!is_docker_record(text) && !contains(text, "GC("))) return false;
    if (damaged_.count++ == 0) damaged_.first_number = line.number;
    damaged_.overlong = damaged_.overlong || line.text.size() >= longest_line_;
    return true;
  }

  bool read(std::string_view record) {
    if (!reader_.read(record)) return false;
    if (!reader_.sender().empty()) record_.sender = reader_.sender();
    std::string_view text = reader_.text();
    // Docker keeps each line's end, so a record without one is a part. Tools that copy its format may not.
    const bool docker = is_docker_record(record);
    keeps_line_ends_ = keeps_line_ends_ || (docker && text.ends_with('\n'));
    const bool partial = reader_.is_partial() || (docker && keeps_line_ends_ && !text.ends_with('\n'));
    if (parts_.add(text, partial)) rest_ = text;
    return true;
  }

  static bool is_docker_record(std::string_view text) { return has_prefix(text, R"({"log":")"); }

  std::unique_ptr<LineStream> source_;
  std::size_t longest_line_;
  LogFile::DamagedLines& damaged_;
  JsonRecordReader reader_;
  LineParts parts_;
  std::string member_;
  TextLine record_;
  std::string_view rest_;  ///< the record's lines that are still to come
  bool keeps_line_ends_ = false;
};

}  // namespace

std::unique_ptr<LineStream> out_of_json(std::unique_ptr<LineStream> source, std::size_t longest_line,
                                        LogFile::DamagedLines& damaged) {
  return std::make_unique<JsonLines>(std::move(source), longest_line, damaged);
}

std::unique_ptr<LineStream> out_of_cri(std::unique_ptr<LineStream> source, std::size_t longest_line) {
  return std::make_unique<CriLines>(std::move(source), longest_line);
}

}  // namespace heapcast
