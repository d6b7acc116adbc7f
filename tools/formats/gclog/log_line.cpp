#include "tools/formats/gclog/log_line.hpp"

#include <chrono>

#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {
namespace {

/// `==` without its call, which would be made several times for every line.
[[gnu::always_inline]] constexpr bool is_word(std::string_view text, std::string_view word) {
  return text.size() == word.size() && has_prefix(text, word);
}

/// As in "2024-08-17T02:31:53.940+0000".
std::optional<Duration> read_wall_stamp(std::string_view text) {
  Scanner in(text);
  const std::chrono::year year(static_cast<int>(in.integer(2100)));
  const std::chrono::month month(in.expect("-").integer(12));
  const std::chrono::day day(in.expect("-").integer(31));
  const std::int64_t hour = in.expect("T").integer(24);
  const std::int64_t minute = in.expect(":").integer(59);
  const double second = in.expect(":").decimal();
  const int sign = in.take("-") ? -1 : 1;
  if (sign > 0) in.expect("+");
  const std::int64_t zone = in.integer(2400);
  const std::chrono::year_month_day date(year, month, day);
  if (!in.done() || !date.ok() || year < std::chrono::year(1969) || second > 61) return std::nullopt;
  const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return seconds(60) * ((days * 24 + hour) * 60 + minute - sign * (zone / 100 * 60 + zone % 100)) +
         seconds(second);
}

/// False for a process or thread id, and for any other number that is no time.
bool read_clock_decorator(std::string_view text, LogLine& line) {
  if (text.size() > 10 && text[4] == '-') {
    const std::optional<Duration> stamp = read_wall_stamp(text);
    if (stamp) line.wall = stamp;
    return stamp.has_value();
  }
  Scanner in(text);
  const double number = in.decimal();
  const std::string_view unit = in.rest();
  if (!in.ok() || (!is_word(unit, "s") && !is_word(unit, "ms") && !is_word(unit, "ns"))) return false;
  if (is_word(unit, "ns")) {  // timenanos and uptimenanos look alike, so neither is trusted to start at zero
    if (!line.wall) line.wall = nanoseconds(number);
    return true;
  }
  const Duration time = is_word(unit, "s") ? seconds(number) : milliseconds(number);
  constexpr Duration longest_uptime = seconds(20.0 * 365 * 24 * 3600);
  std::optional<Duration>& clock = time < longest_uptime ? line.uptime : line.wall;
  if (!clock) clock = time;
  return true;
}

bool looks_like_tags(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char c) { return (c >= 'a' && c <= 'z') || c == ',' || is_digit(c); });
}

/// Whether the text is one that shows the line to be from unified logging.
bool read_decorator(std::string_view text, LogLine& line) {
  if (text.empty()) return false;
  if (is_digit(text.front())) return read_clock_decorator(text, line);
  const bool detail = is_word(text, "debug") || is_word(text, "trace");
  if (detail || is_word(text, "info") || is_word(text, "warning") || is_word(text, "error")) {
    line.level = detail ? LogLine::Level::detail : LogLine::Level::info;
    return true;
  }
  const bool gc = is_word(text, "gc") || has_prefix(text, "gc,");
  // Tags come last. Before a level, a plain word may also be the host name.
  if (gc || (line.level != LogLine::Level::unknown && looks_like_tags(text))) line.tags = text;
  return gc;
}

/// Reads the bracketed groups at the start of `text`, if they are decorators.
bool read_decorators(std::string_view text, LogLine& result) {
  constexpr std::size_t longest_decorator = 80;
  constexpr int most_decorators = 16;
  LogLine line;
  bool known = false;
  while (text.starts_with('[') && line.decorators < most_decorators) {
    const std::size_t most = std::min(text.size(), longest_decorator + 1);
    std::size_t end = 1;
    while (end < most && text[end] != ']' && text[end] != '[') ++end;
    if (end == most || text[end] == '[') return false;
    known = read_decorator(trimmed_end({text.data() + 1, end - 1}), line) || known;
    ++line.decorators;
    text.remove_prefix(end + 1);
  }
  if (!known || !(text.empty() || text.front() == ' ')) return false;
  line.message = text.substr(text.empty() ? 0 : 1);
  result = line;
  return true;
}

bool take_gc_id(std::string_view text, LogLine& line) {
  Scanner in(text);
  if (!in.take("GC(")) return false;
  const int id = in.count();
  if (!in.expect(")").ok()) return false;
  in.take(" ");
  line.id = id;
  line.message = in.rest();
  return true;
}

/// A short cut for the JVM's default decorators on a line of the collector, as in "[12.345s][info][gc,heap]
/// ".
bool read_usual_line(std::string_view text, LogLine& line) {
  constexpr std::int64_t most_seconds = 99'999'999;
  Scanner in(text);
  if (!in.take("[") || text.size() < 2 || !is_digit(text[1])) return false;
  const std::int64_t whole = in.integer(most_seconds);
  const std::size_t before_millis = in.expect(".").rest().size();
  if (in.take(" ")) return false;
  const std::int64_t millis = in.integer(999);
  if (!in.ok() || before_millis - in.rest().size() != 3 || !in.take("s][")) return false;
  const bool info = in.take("info]") || in.take("info ]");
  if ((!info && !in.take("debug]") && !in.take("trace]")) || !in.take("[")) return false;
  const std::string_view rest = in.rest();
  const std::size_t end = rest.find(']');
  if (end == std::string_view::npos || end + 2 >= rest.size() || rest[end + 1] != ' ' || rest[end + 2] == '[')
    return false;
  const std::string_view tags = trimmed_end({rest.data(), end});
  if (!is_word(tags, "gc") && !has_prefix(tags, "gc,")) return false;
  line.decorators = 3;
  line.uptime = Duration((whole * 1000 + millis) * 1'000'000);
  line.level = info ? LogLine::Level::info : LogLine::Level::detail;
  line.tags = tags;
  line.message = trimmed_end({rest.data() + end + 2, rest.size() - end - 2});
  take_gc_id(line.message, line);
  return true;
}

}  // namespace

LogLine split_log_line(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  text = trimmed_end(text);
  LogLine line{.message = text};
  std::size_t at = text.find('[');
  while (at != none && !read_decorators(text.substr(at), line)) at = text.find('[', at + 1);
  if (at == none) {
    at = text.find("GC(");
    if (at != none && (at == 0 || text[at - 1] == ' ')) take_gc_id(text.substr(at), line);
    return line;
  }
  // In a quoted value, as of logfmt, the message ends with the quote.
  if (at > 0 && text[at - 1] == '"') line.message = line.message.substr(0, line.message.find('"'));
  // What was read may be a prefix that looks like decorators, with the real ones behind it.
  if (line.message.starts_with('[')) read_decorators(line.message, line);
  take_gc_id(line.message, line);
  return line;
}

LogLine LogLineSplitter::split(std::string_view text) {
  if (LogLine line; read_usual_line(text, line)) return line;
  if (!head_.empty() && text.size() > head_.size() && text.starts_with(head_)) {
    const std::string_view message = trimmed_end({text.data() + head_.size(), text.size() - head_.size()});
    if (last_.id || (!has_prefix(message, "GC(") && !has_prefix(message, "["))) {
      LogLine line = last_;
      line.tags = {text.data() + tags_offset_, last_.tags.size()};
      line.message = message;
      return line;
    }
  }
  last_ = split_log_line(text);
  const std::string_view head(text.data(), last_.message.data() - text.data());
  const bool reusable = last_.decorators > 0 && head.ends_with(' ') && !contains(head, "\"");
  head_ = reusable ? head : std::string_view();
  tags_offset_ = last_.tags.empty() ? 0 : last_.tags.data() - text.data();
  return last_;
}

}  // namespace heapcast
