#pragma once

#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/cli/command_help.hpp"

namespace heapcast::cli {

struct Command {
  std::string name;
  std::string purpose;
  void (*run)(const Words&);

  CommandHelp help() const;
};

std::vector<Command> all_commands();
/// Throws InputError, which suggests the nearest name.
Command find_command(const std::string& name);

/// What the program is for, as a sentence without its subject: "forecasts what...".
std::string program_purpose();
constexpr const char* exit_status_help =
    "0 when the work is done, 2 for bad input, 3 for a requirement that is not met under --check, and 1 for "
    "any other failure.";

}  // namespace heapcast::cli
