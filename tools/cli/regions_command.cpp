#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "tools/cli/options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/region_picture.hpp"

namespace heapcast::cli {
namespace {

bool terminal_takes_color() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

}  // namespace

void regions_command(const Words& words) {
  Options options(
      "regions FILE [OPTION]...",
      "Draws the heap over time from a region log: the regions.log of heapcast run, or what JDK 25 writes "
      "with -XX:+ShenandoahRegionSampling. Times count from the start of the JVM.");
  options.positionals("FILE")
      .value("from", "TIME", "leave out earlier snapshots")
      .value("to", "TIME", "leave out later snapshots")
      .value(
          "at", "TIME",
          "the moment to show region by region (default: when the heap is fullest and has a collection set)")
      .value("rows", "N", "snapshots to draw (default: 30)")
      .value("columns", "N", "width of the picture, in characters (default: 64)");
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast regions heapcast-out/regions.log")
      .example("heapcast regions heapcast-out/regions.log --from 1s --to 1.2s --at 1.1s", "a closer look");
  const Arguments arguments = options.parse(words);
  check_page_place(arguments, "regions.html");

  PictureStyle style{.color = terminal_takes_color()};
  style.rows = static_cast<int>(arguments.integer("rows", 1, 2000).value_or(style.rows));
  style.columns = static_cast<int>(arguments.integer("columns", 8, 2000).value_or(style.columns));
  const TraceChoice choice{.from = arguments.duration("from").value_or(Duration()),
                           .to = arguments.duration("to").value_or(Duration::unlimited()),
                           .at = arguments.duration("at")};
  const RegionTrace trace = read_region_trace(arguments.positionals().front(), choice);
  warn_all(trace.warnings);
  print(arguments.has("json") ? region_trace_json(trace) : region_picture(trace, style));
  write_page(arguments, "regions.html", html::regions_page(arguments.positionals().front(), trace));
}

}  // namespace heapcast::cli
