// Debian has no static fmt library. Compiled header-only and without inlining, this file brings in the
// functions that the other files expect of it.
#include <fmt/format.h>

std::string use_compiled_parts_of_fmt(double number);

std::string use_compiled_parts_of_fmt(double number) {
  return fmt::format("{}", number);
}
