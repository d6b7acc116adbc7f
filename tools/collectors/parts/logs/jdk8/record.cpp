#include "tools/collectors/parts/logs/jdk8/record.hpp"

#include "tools/formats/gclog/scanner.hpp"

namespace heapcast::jdk8 {
namespace {

/// The text from the start of the number that ends at `end`.
std::string_view from_number_before(std::string_view text, std::size_t end) {
  std::size_t start = end;
  const auto is_point = [&](std::size_t at) {
    return (text[at] == '.' || text[at] == ',') && at > 0 && is_digit(text[at - 1]);
  };
  while (start > 0 && (is_digit(text[start - 1]) || is_point(start - 1))) --start;
  return text.substr(start);
}

}  // namespace

std::string_view Record::part(std::initializer_list<std::string_view> names) const {
  for (const std::string& each : parts) {
    for (const std::string_view name : names) {
      if (has_prefix(each, name)) return each;
    }
  }
  return {};
}

std::optional<Duration> seconds_in(std::string_view text) {
  const std::size_t unit = text.rfind(" secs");
  if (unit == std::string_view::npos) return std::nullopt;
  Scanner in(from_number_before(text, unit));
  const Duration time = in.duration();
  return in.ok() ? std::optional(time) : std::nullopt;
}

std::optional<HeapUsage> change_in(std::string_view text) {
  const std::size_t arrow = text.rfind("->");
  if (arrow == std::string_view::npos || arrow == 0) return std::nullopt;
  Scanner in(from_number_before(text, arrow - 1));
  const HeapUsage usage{{in.size(), in.expect("->").size()}, in.expect("(").size()};
  return in.expect(")").ok() ? std::optional(usage) : std::nullopt;
}

}  // namespace heapcast::jdk8
