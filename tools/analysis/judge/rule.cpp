#include "tools/analysis/judge/rule.hpp"

#include <fmt/core.h>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/survival/compare_predictors.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

void choose_heuristic(Scenario& scenario, const std::string& word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos)
    throw InputError("write DECISION=NAME, such as young_sizing=feedback, or a JVM flag");
  const HeuristicChoice choice = parse_heuristic_choice(word.substr(equals + 1));
  std::string parameters;
  for (const auto& [name, value] : choice.parameters)
    parameters += fmt::format(", {}: {}", name, format_number(value));
  set_key(scenario, "heuristics." + word.substr(0, equals),
          parameters.empty() ? choice.name : fmt::format("{{name: {}{}}}", choice.name, parameters));
}

}  // namespace

Scenario with_rule(Scenario scenario, const std::string& rule) {
  try {
    const std::vector<std::string> words = split_flags(rule);
    if (words.empty()) throw InputError("it is empty; write a rule such as young_sizing=feedback");
    for (const std::string& word : words) {
      if (word.starts_with('-')) {
        scenario.jvm.flags = add_flags(scenario.jvm.flags, {word});
      } else {
        choose_heuristic(scenario, word);
      }
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("the rule {}: {}", quote(rule), error.what()));
  }
  return scenario;
}

}  // namespace heapcast
