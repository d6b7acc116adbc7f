#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace heapcast::cli {

struct OptionHelp {
  std::string name;         ///< without the dashes
  std::string placeholder;  ///< empty if it takes no value
  std::string meaning;
};

/// What a command says of itself, for --help, the manual page and shell completion.
struct CommandHelp {
  std::string usage;
  std::string description;
  std::vector<OptionHelp> options;
  std::string examples;
  std::string text;  ///< all of it, laid out for a terminal
};

/// Ends a command that was given --help, before it has done anything.
struct HelpAsked : std::exception {
  explicit HelpAsked(CommandHelp asked) : help(std::move(asked)) {}
  CommandHelp help;
};

}  // namespace heapcast::cli
