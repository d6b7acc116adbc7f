#pragma once

#include <fmt/core.h>

#include <iosfwd>
#include <string>
#include <string_view>

#include "models/jvm/log_size.hpp"
#include "sim/core/units.hpp"

namespace heapcast {

/// Writes lines under the default decorators of unified logging: uptime, level and tags.
class LogOutput {
 public:
  static constexpr int no_collection = -1;

  explicit LogOutput(std::ostream& out) : out_(out) {}

  /// Sets the uptime and the n of GC(n) for the lines that follow. The uptime never goes back.
  LogOutput& at(Duration time, int id = no_collection);
  Duration now() const { return now_; }

  template <class... Args>
  void info(std::string_view tags, fmt::format_string<Args...> format, Args&&... args) {
    write("info", tags, format, fmt::make_format_args(args...));
  }
  template <class... Args>
  void line(std::string_view level, std::string_view tags, fmt::format_string<Args...> format,
            Args&&... args) {
    write(level, tags, format, fmt::make_format_args(args...));
  }

 private:
  void write(std::string_view level, std::string_view tags, fmt::string_view format, fmt::format_args args);
  void decorate(std::string_view text, std::size_t& width);

  std::ostream& out_;
  std::string line_;
  Duration now_;
  std::string uptime_ = "0.000s";
  int id_ = no_collection;
  // The JVM pads each decorator to the widest that it has written so far.
  std::size_t uptime_width_ = 0;
  std::size_t level_width_ = 0;
  std::size_t tags_width_ = 0;
};

}  // namespace heapcast
