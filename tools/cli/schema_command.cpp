#include "tools/cli/options.hpp"
#include "tools/formats/scenario/key_info.hpp"

namespace heapcast::cli {

void schema_command(const Words& words) {
  Options options("schema [--markdown]",
                  "Prints the JSON Schema of scenario files, with which editors complete and check them.");
  options.toggle("markdown", "print the keys as tables for reading")
      .example("heapcast schema > scenario.schema.json");
  print(options.parse(words).has("markdown") ? scenario_reference() : scenario_schema());
}

}  // namespace heapcast::cli
