#include "tools/formats/scenario/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/workloads/resized_objects.hpp"
#include "tools/formats/scenario/keys.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/value_slots.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast {
namespace {

/// Of the value at `path`, or of the nearest one around it that the file has.
int line_of_key(const YamlNode& document, const std::string& path) {
  const YamlNode* node = &document;
  std::string step;
  for (const std::string& piece : split(path, '.')) {
    step += piece;
    const YamlNode* inner = node->find(step);
    if (inner == nullptr) {
      step += '.';  // a misspelt key may itself hold a dot
    } else {
      node = inner;
      step.clear();
    }
  }
  return std::max(node->line, 1);
}

std::vector<SlotPtr> slots_at_path(Scenario& scenario, std::string path) {
  std::replace(path.begin(), path.end(), '[', '.');  // phases[0] is phases.0
  std::erase(path, ']');
  std::vector<SlotPtr> slots;
  slots.push_back(scenario_slot(scenario));
  for (const std::string& step : split(path, '.')) {
    std::vector<SlotPtr> inner;
    for (const SlotPtr& slot : slots) {
      for (SlotPtr& selected : slot->select(step)) inner.push_back(std::move(selected));
    }
    slots = std::move(inner);
  }
  return slots;
}

std::vector<SlotPtr> select_path(Scenario& scenario, const std::string& path) {
  try {
    return slots_at_path(scenario, path);
  } catch (const InputError& error) {
    throw KeyError(path, error.what());
  }
}

YamlNode typed_key_value(const std::string& path, const std::string& value) {
  const std::string_view text = trim(value);
  if (text.empty() || text == "null" || text == "~") return {};
  if (text.find_first_of("[{\"'") == 0) return parse_yaml(value, path);
  return YamlNode::scalar(std::string(text));
}

bool looks_like_gc_log(std::string_view text) {
  const std::string_view first_line = trim(text).substr(0, trim(text).find('\n'));
  return first_line.starts_with('[') && first_line.find("][") != std::string_view::npos;
}

/// A fit that states no layout was made under that of its own flags.
void supply_fitted_layout(Scenario& scenario) {
  auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr || program->layout || scenario.fit.cost <= 0) return;
  try {
    program->layout = stated_layout(ObjectLayout::of(Jvm(scenario.jvm)));
  } catch (const InputError&) {
    return;  // whoever runs it says what is wrong with the flags, unless they are replaced by then
  }
}

Scenario scenario_from_yaml(const YamlNode& document, const std::string& source) {
  if (document.kind != YamlNode::Kind::map) {
    throw InputError(
        fmt::format("{}:1: this is {}; `heapcast init` writes one to start from", source,
                    document.kind == YamlNode::Kind::null ? "empty, not a scenario" : "not a scenario"));
  }
  try {
    // First, because a newer file's unknown keys are not the user's mistake.
    if (const YamlNode* version = document.find("version")) read_step(*version_slot(), *version, "version");
    Scenario scenario;
    scenario_slot(scenario)->read(document);
    check_scenario(scenario);
    supply_fitted_layout(scenario);
    if (!scenario.jvm.flags.empty())
      scenario.flags_place = fmt::format("{}:{}", source, line_of_key(document, "jvm.flags"));
    return scenario;
  } catch (const KeyError& error) {
    throw InputError(fmt::format("{}:{}: {}", source, line_of_key(document, error.path()), error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", source, document.line, error.what()));
  }
}

ScenarioFile parse_scenario_file(const std::string& text, const std::string& source) {
  if (looks_like_gc_log(text)) {
    throw InputError(source +
                     ":1: this is a GC log, not a scenario; `heapcast calibrate` fits a scenario to it");
  }
  YamlNode document = parse_yaml(text, source);
  ScenarioFile file{.source = source};
  if (const YamlNode* sweep = document.find("sweep")) file.sweep = *sweep;
  std::erase_if(document.items, [](const YamlNode& item) { return item.key == "sweep"; });
  file.scenario = scenario_from_yaml(document, source);
  return file;
}

}  // namespace

Scenario parse_scenario(const std::string& text, const std::string& source) {
  return parse_scenario_file(text, source).scenario;
}

ScenarioFile read_scenario_file(const std::string& path) {
  ScenarioFile file =
      parse_scenario_file(read_text_file(path, largest_yaml_file), path == "-" ? "stdin" : path);
  if (file.scenario.name.empty()) {
    const std::string name = split(file.source, '/').back();
    file.scenario.name = name.substr(0, name.rfind('.'));
  }
  return file;
}

Scenario read_scenario(const std::string& path) {
  return read_scenario_file(path).scenario;
}

std::string write_scenario(const Scenario& scenario, const YamlStyle& style) {
  Scenario copy = scenario;  // slots are views that can also change it
  return write_yaml(scenario_slot(copy)->write(), style);
}

void set_key(Scenario& scenario, const std::string& path, const std::string& value) {
  const YamlNode node = typed_key_value(path, value);
  for (const SlotPtr& slot : select_path(scenario, path)) read_step(*slot, node, path);
}

std::string get_key(const Scenario& scenario, const std::string& path) {
  Scenario copy = scenario;
  return flow_yaml(select_path(copy, path).front()->write());
}

KeyType key_type(const Scenario& scenario, const std::string& path) {
  Scenario copy = scenario;
  return select_path(copy, path).front()->describe().type;
}

}  // namespace heapcast
