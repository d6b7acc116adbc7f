#include "tools/formats/scenario/shipped.hpp"

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

std::string ShippedScenario::question() const {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  return first_line.starts_with('#') ? std::string(trim(first_line.substr(1))) : "";
}

std::vector<ShippedScenario> shipped_scenarios() {
  return {
#include "shipped_scenarios.inc"  // written by cmake/ShippedScenarios.cmake
  };
}

ShippedScenario find_shipped_scenario(std::string_view name) {
  if (name.ends_with(".yaml")) name = name.substr(0, name.rfind('.'));
  std::vector<std::string> names;
  for (const ShippedScenario& scenario : shipped_scenarios()) {
    if (scenario.name == name) return scenario;
    names.emplace_back(scenario.name);
  }
  throw InputError(unknown_name("scenario", name, names));
}

}  // namespace heapcast
