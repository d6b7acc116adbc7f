#include <fmt/core.h>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/compare_report.hpp"

namespace heapcast::cli {

namespace {

Subject with_simulated_collector(Subject subject) {
  check_written_flags(subject.scenario, subject.scenario.jvm);
  Scenario& scenario = subject.scenario;
  const CollectorModel& logged = model_of(Jvm(scenario.jvm));
  if (!logged.only_replayed) return subject;
  scenario.jvm.flags =
      add_flags(scenario.jvm.flags, flag_word(default_collector().flags.selector.name, "true"));
  scenario.fit.notes.push_back(
      fmt::format("heapcast does not simulate {}, so the row marked \"now\" is {} in the logged heap.",
                  logged.title, default_collector().title));
  return subject;
}

}  // namespace

void compare_command(const Words& words) {
  Options options(
      "compare LOG...|SCENARIO [JVM] [OPTION]...",
      "Compares all collectors of the JDK, each in the present heap and in the smallest that is large enough "
      "for it. Says which is best for latency or pauses, for throughput, for CPU and for memory.");
  add_subject_options(options);
  add_scenario_options(options);
  add_load_options(options);
  add_traffic_option(options);
  add_length_option(options);
  add_require_option(options);
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast compare gc.log --jdk 25")
      .example("heapcast compare gc.log --request-rate 6000/s --service-time 25us",
               "by the latency of requests");
  const Arguments arguments = options.parse(words);

  check_page_place(arguments, "compare.html");
  const std::vector<Requirement> requirements = requirements_of(arguments);
  const CollectorComparison comparison = compare_collectors(
      changed_as_asked(arguments, with_simulated_collector(read_subject_for_advice(arguments))), requirements,
      jobs_of(arguments));
  print(arguments.has("json") ? with_warnings(compare_json(comparison)) : compare_text(comparison));
  write_page(arguments, "compare.html", html::collectors_page(comparison));
}

}  // namespace heapcast::cli
