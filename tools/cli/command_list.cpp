#include "tools/cli/command_list.hpp"

#include <stdexcept>

#include "models/collectors/registry.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {

CommandHelp Command::help() const {
  try {
    run({"--help"});
  } catch (const HelpAsked& asked) {
    return asked.help;
  }
  throw std::logic_error(name + " did not parse its options");
}

std::vector<Command> all_commands() {
  return {
#define HEAPCAST_COMMAND(name, purpose) {#name, purpose, name##_command},
#include "tools/cli/commands.inc"
#undef HEAPCAST_COMMAND
  };
}

Command find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(unknown_name("command", name, names));
}

std::string program_purpose() {
  return "forecasts what HotSpot's " + collector_titles() + " will do, without running the JVM.";
}

}  // namespace heapcast::cli
