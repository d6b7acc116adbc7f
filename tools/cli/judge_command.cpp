#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "tools/analysis/judge/judge.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/shipped.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/judgement_report.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

constexpr int default_judged_seeds = 5;
constexpr std::size_t most_rules = 100;
constexpr std::size_t most_factors = 10;

Options judge_options() {
  Options options(
      "judge [SCENARIO]... --rule RULE... [JVM] [OPTION]...",
      "Runs programs with HotSpot's own heuristics and with each rule, and shows what the rule changes. A "
      "scenario is a file, or a name from `heapcast init --list`. Without any, it takes the whole library of "
      "real programs.");
  options.positionals("SCENARIO", 0, Options::any_number)
      .repeated("rule", "RULE",
                "a rule to test: heuristics as DECISION=NAME[:PARAMETER=VALUE]... and JVM flags, with spaces "
                "between them")
      .repeated("heaps", "LIST", "heap sizes to run, as multiples of each scenario's own (default: 1,2)")
      .repeated("goals", "LIST",
                "pause goals to run, as multiples of the p90 pause, or `own` to leave the flags alone "
                "(default: 0.5,0.8)")
      .value("seeds", "N", fmt::format("runs of each setting (default: {})", default_judged_seeds));
  add_scenario_options(options);
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast judge --jdk 25 --rule young_sizing=feedback --rule=-XX:MaxTenuringThreshold=4")
      .example(
          "heapcast judge app.yaml --rule 'survivor_predictor=fitted_curve young_sizing=feedback:window=50'",
          "two heuristics together");
  return options;
}

std::vector<double> factors_of(const Arguments& arguments, const std::string& option,
                               std::vector<double> fallback) {
  if (!arguments.has(option)) return fallback;
  constexpr double least = 0.01;
  constexpr double most = 100;
  const std::string mend =
      fmt::format("give up to {} factors from {} to {}, such as 0.5,2", most_factors, least, most);
  std::vector<double> factors;
  try {
    for (const std::string& text : arguments.list(option)) {
      const double factor = factors.emplace_back(parse_number(text));
      if (factor < least || factor > most) throw InputError(quote(text) + " is out of range");
    }
    if (factors.empty() || factors.size() > most_factors)
      throw InputError(counted(std::ssize(factors), "value"));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}; {}", option, error.what(), mend));
  }
  return factors;
}

std::vector<Scenario> programs_to_judge(const Arguments& arguments) {
  std::vector<Scenario> programs;
  for (const std::string& word : arguments.positionals()) {
    const bool is_path = word == "-" || word.find_first_of("./") != std::string::npos || file_exists(word);
    programs.push_back(is_path ? read_scenario(word) : find_shipped_scenario(word).parse());
  }
  if (programs.empty()) {
    for (const ShippedScenario& program : library_scenarios()) programs.push_back(program.parse());
  }
  for (Scenario& program : programs) apply_scenario_options(arguments, program);
  return programs;
}

}  // namespace

void judge_command(const Words& words) {
  const Arguments arguments = judge_options().parse(words);
  check_page_place(arguments, "judge.html");
  const Words rules = arguments.all("rule");
  if (rules.empty() || rules.size() > most_rules)
    throw InputError(
        fmt::format("give from 1 to {} rules, such as --rule young_sizing=feedback", most_rules));
  const bool own_goals = arguments.list("goals") == Words{"own"};

  Progress progress("Simulating");
  const Judgement judgement = judge_rules(
      {.programs = programs_to_judge(arguments),
       .rules = rules,
       .heaps = factors_of(arguments, "heaps", {1, 2}),
       .goal_shares = own_goals ? std::vector<double>() : factors_of(arguments, "goals", {0.5, 0.8}),
       .seeds = static_cast<int>(arguments.integer("seeds", 1, 100).value_or(default_judged_seeds)),
       .jobs = jobs_of(arguments),
       .progress = [&](double share) { progress.on_progress(share); }});
  progress.clear();
  print(arguments.has("json") ? judgement_json(judgement) : judgement_text(judgement));
  write_page(arguments, "judge.html", html::judgement_page(judgement));
}

}  // namespace heapcast::cli
