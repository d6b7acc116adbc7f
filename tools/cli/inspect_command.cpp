#include <fmt/core.h>

#include "tools/analysis/fit/calibrate.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/diagnosis_report.hpp"
#include "tools/report/text/inspection.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast::cli {

void inspect_command(const Words& words) {
  Options options("inspect LOG... [OPTION]...",
                  "Shows what a GC log or a Flight Recorder file holds, and what is wrong in it: the JVM's "
                  "settings, its pauses, the live set and its trend, and any problems, with flags that cured "
                  "them in a simulation. The files may be a rotated set in any order, compressed, or in an "
                  "archive or a folder; - is standard input.");
  options.positionals("LOG", 1, Options::any_number)
      .value("run", "N", "which JVM run to show, if the input holds several (default: the longest)");
  options.value("from", "TIME", "use only the part of the log after this time, such as 10min")
      .value("to", "TIME", "use only the part of the log before this time")
      .toggle("no-simulation",
              "only read the log, which is quicker: do not test flags or predict when a leak fills the heap");
  add_logged_jvm_options(options);
  Gate::add_options(options);
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast inspect gc.log")
      .example("heapcast inspect gc.log*", "a rotated set")
      .example("heapcast inspect gc.log --out report", "also write an HTML page")
      .example("heapcast inspect gc.log --require 'pause_p99<50ms' --check", "as a gate for a build")
      .example("heapcast inspect - --json < console.txt", "GC lines among the application's output");
  const Arguments arguments = options.parse(words);
  check_page_place(arguments, "inspect.html");

  Gate gate(arguments);
  CalibrationOptions logged = window_options(arguments);
  std::vector<GcLog> runs = read_gc_runs(arguments.positionals());
  const auto chosen = arguments.integer("run", 1, static_cast<std::int64_t>(runs.size()));
  const std::size_t shown = chosen ? *chosen - 1 : longest_run(runs);
  warn_all(runs[shown].warnings);
  if (runs.size() > 1 && !chosen) {
    warn(fmt::format(
        "the input holds {} JVM runs; the figures are of the longest, run {}; choose another with --run",
        runs.size(), shown + 1));
  }
  GcLog& log = runs[shown];
  if (logged.from || logged.to) log = window_of(log, std::exchange(logged, {}));
  logged.jobs = jobs_of(arguments);
  apply_logged_jvm_options(arguments, log, logged);

  const LogDiagnosis diagnosis = diagnose_log(log, logged, !arguments.has("no-simulation"));
  gate.judge(diagnosis.summary, log.header.max_heap);
  gate.print_with([&] { return inspection_text(runs, shown) + diagnosis_text(diagnosis); },
                  [&] {
                    auto json = nlohmann::ordered_json::parse(inspection_json(runs, shown));
                    json.update(diagnosis_json(log, diagnosis));
                    return json_text(json);
                  });
  if (arguments.has("out")) write_page(arguments, "inspect.html", html::log_page(log, diagnosis));
  gate.close();
}

}  // namespace heapcast::cli
