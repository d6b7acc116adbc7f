#include "tools/formats/scenario/shipped.hpp"

#include "sim/core/input_error.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

std::string ShippedScenario::question() const {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  return first_line.starts_with('#') ? std::string(trim(first_line.substr(1))) : "";
}

Scenario ShippedScenario::parse() const {
  Scenario scenario = parse_scenario(std::string(text), std::string(name));
  scenario.name = name;
  return scenario;
}

std::vector<ShippedScenario> shipped_scenarios() {
  return {
#include "shipped_scenarios.inc"  // written by cmake/ShippedScenarios.cmake
  };
}

std::vector<ShippedScenario> library_scenarios() {
  return {
#include "library_scenarios.inc"
  };
}

ShippedScenario find_shipped_scenario(std::string_view name) {
  if (name.ends_with(".yaml")) name = name.substr(0, name.rfind('.'));
  std::vector<std::string> names;
  for (const auto list : {shipped_scenarios, library_scenarios}) {
    for (const ShippedScenario& scenario : list()) {
      if (scenario.name == name) return scenario;
      names.emplace_back(scenario.name);
    }
  }
  throw InputError(unknown_name("scenario", name, names));
}

}  // namespace heapcast
