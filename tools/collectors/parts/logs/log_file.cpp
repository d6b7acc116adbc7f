#include "tools/collectors/parts/logs/log_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"

namespace heapcast {
namespace {

/// The line that Docker's json-file driver has wrapped, or nothing if the record is damaged.
std::optional<std::string> unwrap_docker_line(std::string_view record) {
  nlohmann::json fields = nlohmann::json::parse(record, nullptr, /*allow_exceptions=*/false);
  const auto log = fields.find("log");
  if (log == fields.end() || !log->is_string()) return std::nullopt;
  auto& text = log->get_ref<std::string&>();
  text.erase(text.find_last_not_of("\r\n") + 1);
  // Docker writes a record for each line, and of several lines only one would be read.
  if (text.find('\n') != std::string::npos) return std::nullopt;
  return std::move(text);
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
  while (const std::optional<std::string_view> text = lines_.next()) {
    if (!has_prefix(*text, docker_start)) return text;
    if (std::optional<std::string> line = unwrap_docker_line(*text)) return owned_ = std::move(*line);
    if (damaged_.count++ == 0) damaged_.first_number = lines_.number();
  }
  return std::nullopt;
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
