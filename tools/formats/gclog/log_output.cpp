#include "tools/formats/gclog/log_output.hpp"

// With core.h alone, Clang asks for a vformat_to that the GCC-built library names differently.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <ostream>

namespace heapcast {

LogOutput& LogOutput::at(Duration time, int id) {
  if (time > now_) {
    now_ = time;
    uptime_ = fmt::format("{:.3f}s", to_seconds(time));
  }
  id_ = id;
  return *this;
}

void LogOutput::write(std::string_view level, std::string_view tags, fmt::string_view format,
                      fmt::format_args args) {
  line_.clear();
  decorate(uptime_, uptime_width_);
  decorate(level, level_width_);
  decorate(tags, tags_width_);
  line_ += ' ';
  if (id_ != no_collection) line_.append("GC(").append(std::to_string(id_)).append(") ");
  fmt::vformat_to(std::back_inserter(line_), format, args);
  line_ += '\n';
  out_ << line_;
}

void LogOutput::decorate(std::string_view text, std::size_t& width) {
  width = std::max(width, text.size());
  line_.append("[").append(text).append(width - text.size(), ' ').append("]");
}

}  // namespace heapcast
