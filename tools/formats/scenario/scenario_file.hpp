#pragma once

#include <string>

#include "models/scenario.hpp"
#include "tools/formats/scenario/key_info.hpp"
#include "tools/formats/scenario/yaml.hpp"

// Scenarios as YAML. Every fault is an InputError that names the key, and the file and line if there is one.
namespace heapcast {

/// "-" is standard input. A scenario without a name takes the file's.
Scenario read_scenario(const std::string& path);
/// `source` is what messages call the text.
Scenario parse_scenario(const std::string& text, const std::string& source = "scenario");

/// A scenario, and the `sweep:` block of its file, which is no part of it.
struct ScenarioFile {
  Scenario scenario;
  YamlNode sweep;
  std::string source;  ///< what messages call the file
};
ScenarioFile read_scenario_file(const std::string& path);

/// Text that parses to exactly the same scenario, with one line for each population and phase.
std::string write_scenario(const Scenario& scenario, const YamlStyle& style = {});

/// Sets the key at a dotted path such as `workload.points`. In a list, a step is an index from 0, an
/// item's name, or `*`. The value is written as in a file; `null` unsets an optional key.
/// Call `check_scenario` after the last change.
void set_key(Scenario& scenario, const std::string& path, const std::string& value);
/// The value in a form that `set_key` takes.
std::string get_key(const Scenario& scenario, const std::string& path);
/// What kind of value `set_key` takes there.
KeyType key_type(const Scenario& scenario, const std::string& path);

/// Checks the rules that span several keys. Reading a scenario does so too.
void check_scenario(const Scenario& scenario);

}  // namespace heapcast
