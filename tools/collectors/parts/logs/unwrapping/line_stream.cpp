#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "tools/collectors/parts/logs/event_lines.hpp"
#include "tools/collectors/parts/logs/other_collectors.hpp"
#include "tools/formats/gclog/log_line.hpp"

namespace heapcast {
namespace {

/// Stores differ in case and punctuation: "@logStream", "log_stream" and "Log Stream" are one name.
bool is_among_field_names(std::string_view name, std::span<const std::string_view> known) {
  std::array<char, 32> letters{};
  std::size_t size = 0;
  for (const char c : name) {
    const char lower = static_cast<char>(c | ' ');
    if (lower < 'a' || lower > 'z') continue;
    if (size == letters.size()) return false;
    letters[size++] = lower;
  }
  return std::ranges::find(known, std::string_view(letters.data(), size)) != known.end();
}

}  // namespace

SampledLines::SampledLines(std::unique_ptr<LineStream> source) : source_(std::move(source)) {
  constexpr std::size_t most_bytes = 1 << 20;
  constexpr int enough_numbers = 12;
  std::string last_number;
  int numbers = 0;
  TextLine line;
  for (std::size_t bytes = 0; bytes < most_bytes && numbers < enough_numbers && source_->next(line);) {
    sample_.emplace_back(line);
    bytes += line.text.size() + line.sender.size() + sizeof(KeptLine);
    const std::size_t at = line.text.find("GC(");
    if (at == std::string_view::npos) continue;
    const std::string_view number = line.text.substr(at, line.text.find(')', at) - at);
    if (number != last_number) ++numbers;
    last_number = number;
  }
}

bool SampledLines::next(TextLine& line) {
  if (sample_.empty()) return source_->next(line);
  current_ = std::move(sample_.front());
  sample_.pop_front();
  line = current_.view();
  return true;
}

bool is_jvm_text(std::string_view text) {
  const LogLine line = split_log_line(text);
  return line.id || !line.tags.empty() || line.uptime || is_jdk8_line(text);
}

bool closes_event(std::string_view text) {
  if (!trimmed_end(text).ends_with('s')) return false;
  const LogLine line = split_log_line(text);
  if (!line.id) return false;
  if (contains(line.message, "%)->")) return line.message.ends_with('s');  // a whole cycle
  if (!contains(line.message, "Pause ") && !contains(line.message, "Concurrent ")) return false;
  const std::optional<EventLine> event = split_event_line(line.message);
  return event && event->duration;
}

bool names_message_field(std::string_view name) {
  static constexpr auto known = std::to_array<std::string_view>(
      {"message", "log", "msg", "textpayload", "raw", "line", "body", "content", "text", "logentry",
       "logmessage", "shortmessage", "logline"});
  return is_among_field_names(name, known);
}

bool names_sender_field(std::string_view name) {
  static constexpr auto known =
      std::to_array<std::string_view>({"host",        "hostname",          "pod",
                                       "podname",     "container",         "containername",
                                       "containerid", "service",           "servicename",
                                       "app",         "appname",           "instance",
                                       "instanceid",  "logstream",         "logstreamname",
                                       "pid",         "kubernetespodname", "kubernetescontainername",
                                       "kspodname",   "kscontainername"});
  return is_among_field_names(name, known);
}

}  // namespace heapcast
