#include "models/scenario_warnings.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/whatif_text.hpp"

namespace heapcast::cli {
namespace {

Options validate_options() {
  Options options("validate SCENARIO LOG... [JVM] [OPTION]...",
                  "Compares a scenario's prediction with the log of a later real run. The JVM options say "
                  "how that run differed from the scenario. The JDK, the machine and the heap size are taken "
                  "from the log, where it shows them.");
  options.positionals("SCENARIO LOG", 2, Options::any_number);
  add_scenario_options(options);
  add_load_options(options);
  options.value("from", "TIME", "use only the part of the log after this time")
      .value("to", "TIME", "use only the part of the log before this time");
  Gate::add_options(options);
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast validate app.yaml later.log -Xmx8g -XX:MaxGCPauseMillis=50");
  return options;
}

}  // namespace

void validate_command(const Words& words) {
  const Arguments arguments = validate_options().parse(words);
  check_page_place(arguments, "validate.html");
  Gate gate(arguments);
  const Words& paths = arguments.positionals();
  const Scenario fitted = read_scenario(paths.front());
  const GcLog whole = read_gc_logs({paths.begin() + 1, paths.end()});
  warn_all(whole.warnings);
  Scenario changed = fitted;
  apply_scenario_options(arguments, changed);
  apply_load_options(arguments, changed);

  const JvmLaunch& launch = changed.jvm;
  CalibrationOptions options = window_options(arguments);
  options.flags = launch.flags;
  if (arguments.has("jdk") || !whole.header.jdk) options.jdk = launch.jdk;
  if (arguments.has("cpus") || !whole.header.cpus) options.cpus = launch.cpus;
  if (arguments.has("memory") || !whole.header.memory) options.memory = launch.memory;
  Calibration real{.log = window_of(whole, options)};
  fit::find_launch(options, real);
  changed.jvm = real.scenario.jvm;
  const Jvm jvm(changed.jvm);
  warn_all(warnings_of(changed, jvm));
  warn_all(real.warnings);

  const Summary summary = summarize_log(real.log, summary_context(jvm, 0).pause_goal);
  const Validation validation = validate(fitted, changed, {std::move(real.log), summary}, jobs_of(arguments));
  gate.judge(summary, jvm.size("MaxHeapSize"));
  gate.print_with([&] { return validation_text(validation); },
                  [&] { return with_warnings(validation_json(validation)); });
  write_page(arguments, "validate.html", html::validation_page(validation));
  gate.close();
}

}  // namespace heapcast::cli
