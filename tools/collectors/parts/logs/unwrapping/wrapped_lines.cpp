#include "tools/collectors/parts/logs/unwrapping/wrapped_lines.hpp"

#include <algorithm>
#include <utility>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {
namespace {

/// Without the marks of a quoted reply.
std::string_view unquoted_reply(std::string_view text) {
  while (text.starts_with('>') && (text.size() == 1 || text[1] == ' ' || text[1] == '>'))
    text.remove_prefix(text.starts_with("> ") ? 2 : 1);
  return text;
}

/// A break may fall among the decorators, so the first of them has to do.
bool begins_jvm_line(std::string_view text, bool decorated) {
  text = unquoted_reply(text);
  if (!decorated) return text.starts_with("GC(");
  const std::string_view first = text.starts_with('[') ? text.substr(0, text.find(']') + 1) : text;
  const LogLine line = split_log_line(first);
  return line.uptime || line.wall || (line.decorators > 0 && split_log_line(text).decorators > 0);
}

/// Whether a line of this size had no room for the first word of `rest`.
bool is_full(std::size_t size, std::string_view rest, std::size_t width) {
  constexpr std::size_t widest_padding = 16;  // in a table, and lost at the break
  return size + widest_padding + std::min(rest.find(' ', rest.find_first_not_of(' ')), rest.size()) >= width;
}

void decode_quoted_printable(std::string& text) {
  if (text.ends_with('=')) text.pop_back();  // a break before nothing
  for (const auto& [code, meaning] : {std::pair("=20", " "), std::pair("=3D", "=")}) {
    for (std::size_t at = text.find(code); at != std::string::npos; at = text.find(code, at + 1))
      text.replace(at, 3, meaning);
  }
}

class RejoinedLines final : public LineStream {
 public:
  RejoinedLines(std::unique_ptr<LineStream> source, Wrapping wrapping, std::size_t longest_line)
      : source_(std::move(source)),
        wrapping_(wrapping),
        longest_line_(longest_line),
        has_ahead_(source_->next(ahead_)) {}

  bool next(TextLine& line) override {
    if (!has_ahead_) return false;
    joined_.text = ahead_.text;
    joined_.sender = ahead_.sender;
    joined_.number = ahead_.number;
    const bool from_jvm = begins_jvm_line(joined_.text, wrapping_.decorated);
    std::size_t last_size = joined_.text.size();
    while ((has_ahead_ = source_->next(ahead_)) && from_jvm && continues(last_size)) {
      last_size = ahead_.text.size();
      if (wrapping_.kind == Wrapping::Break::quoted_printable) joined_.text.pop_back();
      if (wrapping_.kind == Wrapping::Break::at_space && !joined_.text.ends_with(' ')) joined_.text += ' ';
      joined_.text += unquoted_reply(ahead_.text);
    }
    if (wrapping_.kind == Wrapping::Break::quoted_printable) decode_quoted_printable(joined_.text);
    line = joined_.view();
    return true;
  }

 private:
  /// The application's output follows lines of any length, and a line's rest only one that was full.
  bool continues(std::size_t last_size) const {
    if (joined_.text.size() > longest_line_) return false;
    const std::string_view rest = unquoted_reply(ahead_.text);
    if (rest.empty() || begins_jvm_line(rest, wrapping_.decorated)) return false;
    if (wrapping_.kind == Wrapping::Break::quoted_printable) return joined_.text.ends_with('=');
    if (wrapping_.kind == Wrapping::Break::anywhere) return last_size == wrapping_.width;
    return is_full(last_size, rest, wrapping_.width) && !closes_event(joined_.text);
  }

  std::unique_ptr<LineStream> source_;
  Wrapping wrapping_;
  std::size_t longest_line_;
  TextLine ahead_;
  bool has_ahead_;
  KeptLine joined_;
};

class ReplayedLines final : public LineStream {
 public:
  explicit ReplayedLines(const std::deque<KeptLine>& lines) : lines_(lines) {}

  bool next(TextLine& line) override {
    if (index_ == lines_.size()) return false;
    line = lines_[index_++].view();
    return true;
  }

 private:
  const std::deque<KeptLine>& lines_;
  std::size_t index_ = 0;
};

int count_whole_events(LineStream&& lines) {
  int count = 0;
  for (TextLine line; lines.next(line);) count += closes_event(line.text) ? 1 : 0;
  return count;
}

/// For a width that the pauses' own lines fit in: whether other text follows full lines, and only those.
std::optional<Wrapping> wrapping_by_full_lines(const std::deque<KeptLine>& sample, Wrapping wrapping) {
  int broken = 0;
  int at_width = 0;
  int others = 0;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    const std::string& text = sample[i - 1].text;
    const std::string_view rest = unquoted_reply(sample[i].text);
    if (rest.empty() || begins_jvm_line(rest, true) || !begins_jvm_line(text, true)) continue;
    ++(is_full(text.size(), rest, wrapping.width) && !closes_event(text) ? broken : others);
    if (text.size() == wrapping.width) ++at_width;
  }
  constexpr int least_broken = 3;
  if (broken < least_broken || broken < 10 * others) return std::nullopt;
  wrapping.kind = at_width >= broken ? Wrapping::Break::anywhere : Wrapping::Break::at_space;
  return wrapping;
}

}  // namespace

std::optional<Wrapping> wrapping_of(const std::deque<KeptLine>& sample) {
  constexpr std::size_t widest = 200;
  Wrapping wrapping{.decorated = std::ranges::any_of(
                        sample, [](const KeptLine& line) { return begins_jvm_line(line.text, true); })};
  bool has_others = false;
  for (const KeptLine& line : sample) {
    const bool from_jvm = begins_jvm_line(line.text, wrapping.decorated);
    if (from_jvm) wrapping.width = std::max(wrapping.width, line.text.size());
    if (wrapping.width > widest) return std::nullopt;
    has_others = has_others || (!from_jvm && wrapping.width > 0);
  }
  if (!has_others) return std::nullopt;
  std::optional<Wrapping> best;
  int most_events = count_whole_events(ReplayedLines(sample));
  using enum Wrapping::Break;
  for (const Wrapping::Break kind : {quoted_printable, anywhere, at_space}) {
    wrapping.kind = kind;
    const int events =
        count_whole_events(RejoinedLines(std::make_unique<ReplayedLines>(sample), wrapping, 10 * widest));
    if (events <= most_events) continue;
    most_events = events;
    best = wrapping;
  }
  return best ? best : wrapping_by_full_lines(sample, wrapping);
}

std::unique_ptr<LineStream> rejoined(std::unique_ptr<LineStream> source, Wrapping wrapping,
                                     std::size_t longest_line) {
  return std::make_unique<RejoinedLines>(std::move(source), wrapping, longest_line);
}

}  // namespace heapcast
