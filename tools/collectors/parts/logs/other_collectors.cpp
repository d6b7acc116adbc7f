#include "tools/collectors/parts/logs/other_collectors.hpp"

#include "tools/collectors/registry.hpp"

namespace heapcast {

std::string_view other_collector_of(const LogLine& line) {
  for (const CollectorTools* tools : all_collector_tools()) {
    const bool its_own = line.id ? tools->log.owns_line(line.message) : line.message == tools->log.banner;
    if (its_own && tools->model.only_replayed) return tools->model.title;
  }
  return {};
}

bool is_jdk8_line(std::string_view text) {
  for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    for (const std::string_view start : {"GC ", "GC--", "Full GC", "Pause Init Mark", "Times: user="}) {
      if (rest.starts_with(start)) return true;
    }
    if (rest.size() > 2 && rest.starts_with("GC") && is_digit(rest[2])) return true;  // JDK 7 adds no space
  }
  return has_prefix(text, "CommandLine flags: -XX:");
}

}  // namespace heapcast
