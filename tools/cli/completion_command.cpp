#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "tools/cli/command_list.hpp"
#include "tools/cli/options.hpp"
#include "tools/formats/scenario/shipped.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

Words shell_names() {
  return {"bash", "zsh", "fish"};
}

/// The words that a command takes in place of file names; none for most.
Words fixed_words_of(const Command& command) {
  const std::string_view name = command.name;
  if (name == "completion") return shell_names();
  Words words;
  if (name != "init") return words;
  for (const auto& scenarios : {shipped_scenarios(), library_scenarios()}) {
    for (const ShippedScenario& scenario : scenarios) words.emplace_back(scenario.name);
  }
  return words;
}

/// Sets `choices` from `position`, `command` and `word`, in both bash and zsh. Any other word is left to the
/// shell, which completes file names.
std::string choices_script() {
  Words names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    std::string options = "--help";
    for (const OptionHelp& option : command.help().options) options += " --" + option.name;
    cases += fmt::format("    *,{},-*) choices='{}' ;;\n", command.name, options);
    if (const Words words = fixed_words_of(command); !words.empty())
      cases += fmt::format("    2,{},*) choices='{}' ;;\n", command.name, join(words, " "));
  }
  return fmt::format(R"sh(  case $position,$command,$word in
    1,*) choices='{} --help --version' ;;
{}  esac
)sh",
                     join(names, " "), cases);
}

std::string bash_completion() {
  return fmt::format(R"sh(_heapcast() {{
  local position=$COMP_CWORD command=${{COMP_WORDS[1]}} word=${{COMP_WORDS[COMP_CWORD]}} choices=
{}  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _heapcast heapcast
)sh",
                     choices_script());
}

/// It works both as a file in `fpath` and when sourced.
std::string zsh_completion() {
  return fmt::format(R"sh(#compdef heapcast
_heapcast() {{
  local position=$((CURRENT - 1)) command=$words[2] word=$PREFIX choices=
{}  compset -P '--*=' && choices=
  compadd -- $=choices || _files
}}
if [[ $funcstack[1] == _heapcast ]]; then
  _heapcast
else
  (($+functions[compdef])) || {{ autoload -U compinit && compinit; }}
  compdef _heapcast heapcast
fi
)sh",
                     choices_script());
}

std::string fish_quoted(std::string text) {
  boost::replace_all(text, "\\", "\\\\");
  boost::replace_all(text, "'", "\\'");
  return "'" + text + "'";
}

std::string fish_completion() {
  // Fish's own __fish_seen_subcommand_from would also take the `run` of `--out run` for the command.
  std::string script = R"sh(function __heapcast_command_is
  set -l words (commandline -opc)
  test "$words[2]" = $argv[1]
end
complete -c heapcast -l help -d 'show the help'
complete -c heapcast -n __fish_use_subcommand -l version -d 'show the version'
)sh";
  for (const Command& command : all_commands()) {
    script += fmt::format("complete -c heapcast -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          fish_quoted(command.purpose));
    const std::string rule = fmt::format("complete -c heapcast -n '__heapcast_command_is {}'", command.name);
    if (const Words words = fixed_words_of(command); !words.empty())
      script += fmt::format("{} -f -a {}\n", rule, fish_quoted(join(words, " ")));
    for (const OptionHelp& option : command.help().options) {
      script += fmt::format("{} -l {}{} -d {}\n", rule, option.name, option.placeholder.empty() ? "" : " -r",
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
    print(zsh_completion());
  } else if (shell == "fish") {
    print(fish_completion());
  } else {
    throw InputError(unknown_name("shell", shell, shell_names()));
  }
}

}  // namespace heapcast::cli
