#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "tools/cli/command_list.hpp"
#include "tools/cli/options.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

/// Any word that is neither a command nor an option is left to the shell, which completes file names.
std::string bash_completion() {
  Words names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    std::string options = "--help";
    for (const OptionHelp& option : command.help().options) options += " --" + option.name;
    cases += fmt::format("      {}) choices='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"sh(_heapcast() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} choices=
  if ((COMP_CWORD == 1)); then
    choices='{}'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _heapcast heapcast
)sh",
                     join(names, " "), cases);
}

std::string fish_quoted(std::string text) {
  boost::replace_all(text, "\\", "\\\\");
  boost::replace_all(text, "'", "\\'");
  return "'" + text + "'";
}

std::string fish_completion() {
  std::string script;
  for (const Command& command : all_commands()) {
    script += fmt::format("complete -c heapcast -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          fish_quoted(command.purpose));
    for (const OptionHelp& option : command.help().options) {
      script += fmt::format("complete -c heapcast -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                            command.name, option.name, option.placeholder.empty() ? "" : " -r",
                            fish_quoted(option.meaning));
    }
  }
  return script;
}

}  // namespace

void completion_command(const Words& words) {
  Options options("completion bash|zsh|fish",
                  "Prints a script with which the shell completes heapcast's commands and options.");
  options.positionals("The shell")
      .example("source <(heapcast completion bash)", "in ~/.bashrc; in ~/.zshrc, put zsh for bash")
      .example("heapcast completion fish > ~/.config/fish/completions/heapcast.fish");
  const std::string shell = options.parse(words).positionals().front();
  if (shell == "bash") {
    print(bash_completion());
  } else if (shell == "zsh") {
    print("autoload -U compinit bashcompinit\n(($+functions[compdef])) || compinit\nbashcompinit\n" +
          bash_completion());
  } else if (shell == "fish") {
    print(fish_completion());
  } else {
    throw InputError(unknown_name("shell", shell, {"bash", "zsh", "fish"}));
  }
}

}  // namespace heapcast::cli
