#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#include "sim/core/input_error.hpp"
#include "tools/cli/command_list.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/status_line.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast::cli {
namespace {

enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_bad_input = 2, exit_unmet = 3 };

std::string program_help() {
  TextTable table({Align::left, Align::left});
  for (const Command& command : all_commands()) table.add_row({command.name, command.purpose});
  constexpr std::size_t width = 100;
  return wrap("heapcast " + program_purpose(), width) +
         "\n\n"
         "Usage: heapcast COMMAND [OPTION]...\n\nCommands:\n" +
         table.render("  ") +
         "\nExamples:\n"
         "  heapcast whatif gc.log -Xmx8g -XX:MaxGCPauseMillis=50\n"
         "  heapcast init kmeans && heapcast run kmeans.yaml -Xmx1g\n"
         "  heapcast flags -Xmx4g --cpus 8 --memory 16g\n\n"
         "`heapcast COMMAND --help` describes a command, and `heapcast --version` gives the version.\n" +
         wrap(std::string("Exit status: ") + exit_status_help, width) + "\n";
}

void run_command_named(const std::string& name, const Words& words) {
  try {
    find_command(name).run(words);
  } catch (const HelpAsked& asked) {
    print(asked.help.text);
  }
}

void dispatch(const Words& words) {
  if (words.empty()) throw InputError("no command given\n\n" + program_help());
  const std::string& first = words.front();
  if (first == "--version" || first == "-version") {
    print("heapcast " HEAPCAST_VERSION "\n");
  } else if (first == "help" && words.size() > 1) {
    print(find_command(words[1]).help().text);
  } else if (first == "help" || first == "--help" || first == "-h") {
    print(program_help());
  } else {
    run_command_named(first, Words(words.begin() + 1, words.end()));
  }
}

int fail_with(ExitStatus status, std::string_view message) {
  std::fprintf(stderr, "heapcast: %s\n", printable(trim(message)).c_str());
  return status;
}

/// Otherwise the first file opened would take a closed stream's number, and receive what is printed.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run_program(const Words& words) {
  occupy_closed_streams();
  try {
    const Heartbeat heartbeat;
    dispatch(words);
    check_printing();
    return exit_done;
  } catch (const RequirementUnmet& unmet) {
    return fail_with(exit_unmet, unmet.what());
  } catch (const InputError& error) {
    return fail_with(exit_bad_input, error.what());
  } catch (const std::system_error& error) {
    // A reader such as `head` has seen all that it wants.
    if (error.code() == std::errc::broken_pipe) return exit_done;
    return fail_with(exit_failed, error.what());
  } catch (const std::bad_alloc&) {
    return fail_with(exit_failed, "out of memory");
  } catch (const std::exception& error) {
    return fail_with(exit_failed, error.what());
  }
}

}  // namespace
}  // namespace heapcast::cli

int main(int argc, char** argv) {
  // These two would end the program in mid-write; ignored, they become errors that are reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  heapcast::handle_interrupts();
  return heapcast::cli::run_program({argv + (argc > 0 ? 1 : 0), argv + argc});
}
