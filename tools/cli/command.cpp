#include "tools/cli/command.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "tools/cli/status_line.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {

namespace {

int first_print_error = 0;
std::vector<std::string> warnings_given;

}  // namespace

void print(std::string_view text) {
  clear_status();
  if (first_print_error != 0) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    first_print_error = errno;
}

void check_printing() {
  if (first_print_error != 0)
    throw std::system_error(first_print_error, std::generic_category(), "cannot write to standard output");
}

void warn(std::string_view message) {
  warnings_given.emplace_back(message);
  clear_status();
  std::fprintf(stderr, "warning: %s\n", printable(message).c_str());
}

void warn_all(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) warn(message);
}

std::string with_warnings(std::string_view json) {
  auto whole = nlohmann::ordered_json::parse(json);
  whole["warnings"] = warnings_given;
  return json_text(whole);
}

}  // namespace heapcast::cli
