#include "tools/cli/command.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "tools/support/text.hpp"

namespace heapcast::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void warn(std::string_view message) {
  std::fprintf(stderr, "warning: %s\n", printable(message).c_str());
}

void warn_all(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) warn(message);
}

}  // namespace heapcast::cli
