#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "tools/cli/command_list.hpp"
#include "tools/cli/options.hpp"

namespace heapcast::cli {
namespace {

/// With hyphens and quotes that can be pasted into a shell, and no line that roff takes for a request.
std::string roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "'", "\\(aq");
  boost::replace_all(text, "~", "\\(ti");
  boost::replace_all(text, "\n.", "\n\\&.");
  return "\\&" + text;
}

std::string manual_section(const CommandHelp& help, const std::string& name) {
  std::string section =
      fmt::format(".SS {}\n\\fBheapcast {}\\fR\n.PP\n{}\n", name, roff(help.usage), roff(help.description));
  for (const OptionHelp& option : help.options) {
    section += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff("--" + option.name),
                           roff(option.placeholder), roff(option.meaning));
  }
  if (!help.examples.empty()) section += fmt::format(".PP\n.EX\n{}.EE\n", roff(help.examples));
  return section;
}

}  // namespace

void manual_command(const Words& words) {
  Options options("manual", "Prints the man page, which describes every command and option.");
  options.example("heapcast manual | man -l -").parse(words);
  std::string page = fmt::format(
      ".TH HEAPCAST 1 \"\" \"heapcast {}\"\n.SH NAME\nheapcast \\- {}\n"
      ".SH SYNOPSIS\n.B heapcast\n.I COMMAND\n.RI [ OPTION ]...\n.PP\n"
      "Where a command takes JVM flags, such as \\-Xmx4g, they may stand anywhere among its options.\n"
      ".SH COMMANDS\n",
      HEAPCAST_VERSION, roff(program_purpose()));
  for (const Command& command : all_commands()) page += manual_section(command.help(), command.name);
  print(page + fmt::format(".SH EXIT STATUS\n{}\n", roff(exit_status_help)));
}

}  // namespace heapcast::cli
