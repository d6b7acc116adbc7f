#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"

#include <algorithm>

namespace heapcast {
namespace {

void extend_label(LineOrigin& origin, std::string_view part, bool certain) {
  if (part.empty()) return;
  origin.label.append(origin.label.empty() ? "" : " ").append(part);
  origin.certain = origin.certain || certain;
}

std::string_view take_prefix_word(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return word;
}

/// The JVM writes its host name, process and thread in this order, after the clocks.
void read_origin_decorators(std::string_view decorators, LineOrigin& origin) {
  std::string_view before;
  std::string_view host;
  std::string_view process;
  int numbers = 0;
  while (decorators.starts_with('[') && contains(decorators, "]")) {
    const std::string_view text = trimmed_end(decorators.substr(1, decorators.find(']') - 1));
    decorators.remove_prefix(decorators.find(']') + 1);
    if (!text.empty() && std::ranges::all_of(text, is_digit) && numbers++ == 0) {
      process = text;
      if (!before.empty() && !is_digit(before.front())) host = before;
    }
    before = text;
  }
  extend_label(origin, host, true);
  // A number alone may be the thread's.
  if (numbers > 1 || !origin.certain) extend_label(origin, process, numbers > 1);
}

}  // namespace

std::string_view sender_in_prefix(std::string_view prefix) {
  std::string_view rest = prefix;
  const std::string_view first = take_prefix_word(rest);
  if (first.empty()) return {};
  if (first.starts_with("[pod/")) return first;
  const bool is_level = std::ranges::all_of(first, [](char c) { return c >= 'A' && c <= 'Z'; });
  if (!is_digit(first.front()) && first.front() != '[' && !is_level && Scanner(rest).spaces().take("|"))
    return first;
  // As in "Jan 02 03:04:05 host java[812]: ".
  if (!prefix.ends_with("]: ") || prefix.size() < 4 || !is_digit(prefix[prefix.size() - 4])) return {};
  prefix.remove_suffix(2);
  const std::size_t program = prefix.rfind(' ');
  if (prefix.substr(program + 1).starts_with('[')) return {};
  return program == std::string_view::npos || program == 0
             ? prefix
             : prefix.substr(prefix.rfind(' ', program - 1) + 1);
}

void find_origin(const TextLine& text, const LogLine& line, LineOrigin& origin) {
  origin.label.clear();
  origin.certain = false;
  extend_label(origin, text.sender, true);
  if (line.has_only_known_decorators(text.text)) return;
  if (line.decorators == 0 && !line.id) return extend_label(origin, sender_in_prefix(text.text), true);

  const std::string_view head = text.text.substr(0, line.message.data() - text.text.data());
  std::size_t start = line.decorators == 0 ? head.rfind("GC(") : head.size();
  for (int i = 0; i < line.decorators; ++i) start = head.substr(0, start).rfind('[');
  start = std::min(start, head.size());
  std::string_view prefix = head.substr(0, start);
  extend_label(origin, sender_in_prefix(prefix), true);
  while (!origin.certain && !prefix.empty()) {
    const std::string_view word = take_prefix_word(prefix);
    const bool is_date = word.size() <= 3 || is_digit(word[0]) || is_digit(word[1]);
    if (!is_date) extend_label(origin, word, false);
  }
  read_origin_decorators(head.substr(start), origin);
}

}  // namespace heapcast
