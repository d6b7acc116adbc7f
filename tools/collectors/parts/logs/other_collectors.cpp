#include "tools/collectors/parts/logs/other_collectors.hpp"

#include <array>

#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {
namespace {

struct CollectorSign {
  std::string_view start;
  std::string_view collector;
};

constexpr std::array signs_in_header{
    CollectorSign{"Using Concurrent Mark Sweep", "CMS"},

};

// For files that begin after the header.
constexpr std::array signs_in_collection{
    CollectorSign{"ParNew", "CMS"},
    CollectorSign{"Concurrent Sweep", "CMS"},
    CollectorSign{"Concurrent Abortable Preclean", "CMS"},
};

}  // namespace

std::string_view other_collector_of(const LogLine& line) {
  const std::string_view message = line.message;
  if (message.empty()) return {};
  if (!line.id) {
    for (const auto& [text, collector] : signs_in_header) {
      if (message == text) return collector;
    }
    return {};
  }
  for (const auto& [start, collector] : signs_in_collection) {
    if (has_prefix(message, start)) return collector;
  }
  return {};
}

bool is_jdk8_line(std::string_view text) {
  for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    for (const std::string_view start : {"GC ", "Full GC", "Pause Init Mark", "Times: user="}) {
      if (rest.starts_with(start)) return true;
    }
  }
  return has_prefix(text, "CommandLine flags: -XX:");
}

}  // namespace heapcast
