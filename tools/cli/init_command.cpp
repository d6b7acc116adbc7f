#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "tools/cli/options.hpp"
#include "tools/formats/scenario/shipped.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast::cli {
namespace {

std::string scenario_list(const std::vector<ShippedScenario>& scenarios) {
  TextTable table({Align::left});
  for (const ShippedScenario& scenario : scenarios)
    table.add_row({std::string(scenario.name), scenario.question()});
  return table.render("  ");
}

}  // namespace

void init_command(const Words& words) {
  Options options("init [NAME] [OPTION]...",
                  "Copies a shipped scenario to NAME.yaml, to start from. Without a name: kmeans.");
  options.positionals("NAME", 0, 1)
      .value("out", "DIR", "where the file goes (default: the current folder)")
      .toggle("list", "list the shipped scenarios, and write nothing")
      .toggle("replace", "write over a file of that name")
      .toggle("force", "the same as --replace")
      .example("heapcast init --list")
      .example("heapcast init web-service && heapcast run web-service.yaml");
  const Arguments arguments = options.parse(words);
  if (arguments.has("list")) {
    print(scenario_list(shipped_scenarios()) +
          "\nFitted to logs of real programs, with the simulation's error in collections and in time "
          "paused:\n" +
          scenario_list(library_scenarios()));
    return;
  }

  const bool named = !arguments.positionals().empty();
  const ShippedScenario scenario = find_shipped_scenario(named ? arguments.positionals().front() : "kmeans");
  const std::string file = fmt::format("{}.yaml", scenario.name);
  StagedOutput output(arguments.text("out").value_or("."));
  const std::string path = arguments.has("out") ? output.path_of(file) : file;
  if (file_exists(path) && !arguments.has("replace") && !arguments.has("force")) {
    throw InputError(fmt::format(
        "{} exists; choose another folder with --out, or write over it with --replace or --force", path));
  }
  output.write(file, scenario.text);
  output.commit();
  print(fmt::format("Wrote {0}. Next: heapcast run {0}\n", path));
  if (!named) print("\nScenarios for `heapcast init NAME`:\n" + scenario_list(shipped_scenarios()));
}

}  // namespace heapcast::cli
