#include "tools/collectors/parts/logs/log_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"

namespace heapcast {
namespace {

/// The text of a line that Docker's json-file driver has wrapped. A GC line needs only these escapes.
void unwrap_docker_line(std::string_view rest, std::string& text) {
  using Escape = std::pair<std::string_view, std::string_view>;
  constexpr std::array escapes{Escape{"u003e", ">"}, Escape{"u003c", "<"}, Escape{"n", ""},
                               Escape{"r", ""},      Escape{"\"", "\""},   Escape{"\\", "\\"}};
  text.clear();
  while (!rest.empty() && rest.front() != '"') {
    const char next = rest.front();
    rest.remove_prefix(1);
    const auto* escape =
        next != '\\' ? escapes.end() : std::find_if(escapes.begin(), escapes.end(), [&](const Escape& e) {
          return rest.starts_with(e.first);
        });
    if (escape == escapes.end()) {
      text += next;
    } else {
      text += escape->second;
      rest.remove_prefix(escape->first.size());
    }
  }
}

}  // namespace

LogFile::LogFile(const std::string& path, const LogLimits& limits)
    : lines_(path, limits.file_size, limits.line_length) {
  constexpr std::size_t most_held_bytes = 1 << 20;
  for (std::size_t held_bytes = 0; held_bytes < most_held_bytes;) {
    const std::optional<std::string_view> text = next_text();
    if (!text) break;
    held_.push_back({lines_.number(), std::string(*text)});
    held_bytes += text->size() + sizeof(HeldLine);
    const LogLine line = split_log_line(*text);
    has_header_ = has_header_ || collector_named_by(line);
    if (line.id || (opening_.empty() && (line.uptime || line.wall))) opening_ = *text;
    if (line.id) break;
  }
}

std::optional<LogLine> LogFile::next() {
  if (!held_.empty()) {
    number_ = held_.front().number;
    owned_ = std::move(held_.front().text);
    held_.pop_front();
    text_ = owned_;
  } else if (const std::optional<std::string_view> text = next_text()) {
    number_ = lines_.number();
    text_ = *text;
  } else {
    return std::nullopt;
  }
  return split_log_line(text_);
}

std::optional<std::string_view> LogFile::next_text() {
  constexpr std::string_view docker_start = R"({"log":")";
  const std::optional<std::string_view> text = lines_.next();
  if (!text || !has_prefix(*text, docker_start)) return text;
  unwrap_docker_line(text->substr(docker_start.size()), owned_);
  return owned_;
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

}  // namespace heapcast
