#include <fmt/core.h>

#include "tools/cli/options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/report/text/inspection.hpp"

namespace heapcast::cli {

void inspect_command(const Words& words) {
  Options options("inspect LOG... [OPTION]...",
                  "Shows what a GC log or a Flight Recorder file holds: the JVM's settings, its pauses and "
                  "their causes. The files may be a rotated set in any order, packed, or in an archive or a "
                  "folder; - is standard input.");
  options.positionals("LOG", 1, Options::any_number)
      .value("run", "N", "of several JVM runs in the input, the one to show (default: the longest)");
  add_json_option(options);
  options.example("heapcast inspect gc.log")
      .example("heapcast inspect gc.log*", "a rotated set")
      .example("heapcast inspect - --json < console.txt", "GC lines among the application's output");
  const Arguments arguments = options.parse(words);

  const std::vector<GcLog> runs = read_gc_runs(arguments.positionals());
  const auto chosen = arguments.integer("run", 1, static_cast<std::int64_t>(runs.size()));
  const std::size_t shown = chosen ? *chosen - 1 : longest_run(runs);
  warn_all(runs[shown].warnings);
  if (runs.size() > 1 && !chosen) {
    warn(fmt::format(
        "the input holds {} JVM runs; the figures are of the longest, run {}; choose another with --run",
        runs.size(), shown + 1));
  }
  print(arguments.has("json") ? inspection_json(runs, shown) : inspection_text(runs, shown));
}

}  // namespace heapcast::cli
