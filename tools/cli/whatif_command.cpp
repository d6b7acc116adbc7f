#include <algorithm>

#include "models/scenario_warnings.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/whatif_text.hpp"

namespace heapcast::cli {
namespace {

Options whatif_options() {
  Options options("whatif LOG...|SCENARIO [--logged-flags=\"FLAGS\"] [JVM] [OPTION]...",
                  "Tells what the JVM that wrote a log would do with other flags, another JDK, another "
                  "machine or more load. Prints the run as logged, as simulated, and with the change. Each "
                  "prediction has a range, which is meant to hold the real figure four times in five.");
  add_subject_options(options);
  add_scenario_options(options);
  add_load_options(options);
  add_traffic_option(options);
  add_length_option(options);
  Gate::add_options(options);
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast whatif gc.log -Xmx8g -XX:MaxGCPauseMillis=50")
      .example("heapcast whatif gc.log --logged-flags=\"-Xmx4g -Xmn1g\" --load 2",
               "twice the allocation rate")
      .example("heapcast whatif app.yaml " + example_collector_switch() + " --jdk 25",
               "from a scenario that calibrate wrote");
  return options;
}

}  // namespace

void whatif_command(const Words& words) {
  const Arguments arguments = whatif_options().parse(words);
  check_page_place(arguments, "whatif.html");
  Gate gate(arguments);
  Subject subject = read_subject_for_advice(arguments, {.skips_check = !arguments.has("for")});
  Scenario after = subject.scenario;
  apply_scenario_options(arguments, after);
  apply_load_options(arguments, after);
  subject.scenario.seed = after.seed;
  warn_of_changes(subject, after);

  const WhatIf answer =
      ask_what_if(subject.scenario, after, subject.calibration ? &*subject.calibration : nullptr,
                  {traffic_asked(arguments), length_asked(arguments, after)}, jobs_of(arguments));
  const Forecast& changed = answer.changed;
  gate.judge(changed.chance(runs_out_of_memory) > 0.5 ? Outcome::out_of_memory : Outcome::completed,
             Jvm(after.jvm).size("MaxHeapSize"), [&](const Metric& metric) {
               const std::optional<Estimate> estimate = changed.estimate(metric);
               return estimate ? std::optional(estimate->value) : std::nullopt;
             });
  // Whoever reads the JSON with a script still sees these.
  if (arguments.has("json")) warn_all(answer.dangers);
  gate.print_with([&] { return whatif_text(answer); }, [&] { return with_warnings(whatif_json(answer)); });
  write_page(arguments, "whatif.html", html::whatif_page(answer));
  gate.close();
}

}  // namespace heapcast::cli
