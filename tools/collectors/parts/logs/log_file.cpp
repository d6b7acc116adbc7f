#include "tools/collectors/parts/logs/log_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/collectors/parts/logs/unwrapping/csv_lines.hpp"
#include "tools/collectors/parts/logs/unwrapping/envelopes.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"
#include "tools/collectors/parts/logs/unwrapping/reversed_lines.hpp"
#include "tools/collectors/parts/logs/unwrapping/wrapped_lines.hpp"
#include "tools/support/input_files.hpp"
#include "tools/support/unpacking.hpp"

namespace heapcast {
namespace {

class FileLines final : public LineStream {
 public:
  explicit FileLines(LineReader& reader) : reader_(reader) {}

  bool next(TextLine& line) override {
    std::optional<std::string_view> text = reader_.next();
    while (text && text->empty()) text = reader_.next();
    if (text) line = {.text = *text, .number = reader_.number()};
    return text.has_value();
  }

 private:
  LineReader& reader_;
};

/// Without the codes that colour a terminal's text.
class UncolouredLines final : public LineStream {
 public:
  explicit UncolouredLines(std::unique_ptr<LineStream> source) : source_(std::move(source)) {}

  bool next(TextLine& line) override {
    if (!source_->next(line)) return false;
    std::string_view text = line.text;
    plain_.clear();
    for (std::size_t at = text.find("\x1B["); at != std::string_view::npos; at = text.find("\x1B[")) {
      plain_ += text.substr(0, at);
      text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
    }
    line.text = plain_ += text;
    return true;
  }

 private:
  std::unique_ptr<LineStream> source_;
  std::string plain_;
};

}  // namespace

LogFile::LogFile(const std::string& path, const LogLimits& limits)
    : LogFile(open_input_file(path, limits.file_size), limits) {}

LogFile::LogFile(InputFile file, const LogLimits& limits)
    : found_(file.found), reader_(std::move(file), limits.line_length) {
  choose_steps(static_cast<std::size_t>(limits.line_length.count()));
  find_opening();
}

LogFile::~LogFile() = default;

void LogFile::choose_steps(std::size_t longest_line) {
  const auto sample = [&](std::unique_ptr<LineStream> lines) {
    lines_ = std::make_unique<SampledLines>(std::move(lines));
  };
  sample(std::make_unique<FileLines>(reader_));
  const auto shows = [&](std::string_view sign) {
    return std::ranges::any_of(lines_->sample(),
                               [&](const KeptLine& line) { return contains(line.text, sign); });
  };
  const bool coloured = shows("\x1B[") || shows("\\u001b[");
  const bool has_cri = shows(" stdout ") || shows(" stderr ");
  const bool has_json = shows("\":");
  std::optional<CsvLayout> layout = csv_layout_of(lines_->sample());
  std::unique_ptr<LineStream> lines = std::move(lines_);
  if (layout) lines = csv_column(std::move(lines), std::move(*layout), longest_line);
  // Twice, since a store may wrap what a container runtime has wrapped.
  for (int layer = 0; layer < (has_json ? 2 : 1); ++layer) {
    if (has_cri) lines = out_of_cri(std::move(lines), longest_line);
    lines = out_of_json(std::move(lines), longest_line, damaged_);
  }
  if (coloured) lines = std::make_unique<UncolouredLines>(std::move(lines));
  sample(std::move(lines));

  if (const std::optional<Wrapping> wrapping = wrapping_of(lines_->sample())) {
    notes_.push_back(
        fmt::format("its lines were wrapped at {} characters, and have been joined again", wrapping->width));
    sample(rejoined(std::move(lines_), *wrapping, longest_line));
  }
  if (const LineOrder order = line_order_of(lines_->sample()); order != LineOrder::oldest_first) {
    notes_.emplace_back("its lines are reversed, with the newest first, and were read from the end");
    sample(turned_around(*lines_, order, name()));
  }
}

void LogFile::find_opening() {
  for (const KeptLine& kept : lines_->sample()) {
    const LogLine line = split_log_line(kept.text);
    has_header_ = has_header_ || collector_named_by(line);
    if (line.id || (opening_.empty() && (line.uptime || line.wall))) opening_ = kept.text;
    if (line.id) break;
  }
}

std::optional<LogLine> LogFile::next() {
  TextLine line;
  if (!lines_->next(line)) return std::nullopt;
  text_ = line.text;
  sender_ = line.sender;
  number_ = line.number;
  return splitter_.split(text_);
}

std::string LogFile::place() const {
  return name() + ":" + std::to_string(number_);
}

std::string LogFile::excerpt() const {
  constexpr std::size_t longest = 200;
  std::string text(text_.substr(0, longest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

void LogFile::find_origin_of(const LogLine& line, LineOrigin& origin) const {
  find_origin({text_, sender_, number_}, line, origin);
}

bool may_be_gc_log(std::string_view start, bool whole) {
  constexpr std::size_t telling = 512;
  if (is_binary(start.substr(0, telling))) return false;
  if (!whole || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
  const auto signs = {"GC(", "[gc", "[GC ", "[Full GC", "] Using ", "CommandLine flags: "};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(start, sign); });
}

}  // namespace heapcast
