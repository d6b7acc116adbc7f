#include <algorithm>

#include "models/scenario_warnings.hpp"
#include "tools/analysis/forecast/whatif.hpp"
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
  Options options(
      "whatif LOG...|SCENARIO [--logged-flags=\"FLAGS\"] [JVM] [OPTION]...",
      "Tells what the JVM that wrote a log would do with other flags, another JDK, another machine or more "
      "load. Prints the run as logged, as simulated, and with the change, each prediction with a range.");
  add_subject_options(options);
  add_scenario_options(options);
  add_load_options(options);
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
  Subject subject = read_subject(arguments);
  Scenario after = subject.scenario;
  apply_scenario_options(arguments, after);
  apply_load_options(arguments, after);
  subject.scenario.seed = after.seed;
  const Words known = subject.calibration ? subject.calibration->warnings : Words();
  const Jvm jvm(after.jvm);
  for (const std::string& warning : warnings_of(after, jvm)) {
    if (std::ranges::find(known, warning) == known.end()) warn(warning);
  }

  std::optional<Recording> logged;
  if (subject.calibration)
    logged = Recording{std::move(subject.calibration->log), subject.calibration->logged};
  WhatIf answer = ask_what_if(subject.scenario, after, std::move(logged), jobs_of(arguments));
  if (subject.calibration && !subject.calibration->misfit.empty()) {
    answer.cautions.insert(answer.cautions.begin(), subject.calibration->misfit);
  }
  print(arguments.has("json") ? whatif_json(answer) : whatif_text(answer));
  write_page(arguments, "whatif.html", html::whatif_page(answer));
}

}  // namespace heapcast::cli
