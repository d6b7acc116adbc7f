#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast::cli {

/// The words after the command's name.
using Words = std::vector<std::string>;

// A command that returns has succeeded. It fails by throwing: InputError if the user can mend the cause.
#define HEAPCAST_COMMAND(name, purpose) void name##_command(const Words& words);
#include "tools/cli/commands.inc"
#undef HEAPCAST_COMMAND

/// Writes results to standard output. A failure does not stop the command, which may have files to write.
void print(std::string_view text);
/// Throws std::system_error if anything could not be printed.
void check_printing();
/// Writes one warning to standard error.
void warn(std::string_view message);
void warn_all(const std::vector<std::string>& messages);
/// Adds all warnings so far to a JSON object, since a script that reads it seldom reads standard error.
std::string with_warnings(std::string_view json);

}  // namespace heapcast::cli
