#include "tools/analysis/sweep/plan_file.hpp"

#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "sim/core/random.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/formats/scenario/slot.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// {from: 1, to: 8, count: 4, log: true} as 1..8:count=4:log
std::string range_from_yaml(const YamlNode& map) {
  if (map.find("from") == nullptr || map.find("to") == nullptr) {
    throw InputError("give a list of values, or a series such as {from: 1g, to: 8g, factor: 2}");
  }
  std::string text = map.find("from")->text + ".." + map.find("to")->text;
  for (const YamlNode& item : map.items) {
    expect_kind(item, YamlNode::Kind::scalar);
    if (item.key == "step" || item.key == "factor" || item.key == "count") {
      text += fmt::format(":{}={}", item.key, item.text);
    } else if (item.key == "log") {
      if (item.text != "true" && item.text != "false") throw InputError("log is true or false");
      if (item.text == "true") text += ":log";
    } else if (item.key != "from" && item.key != "to") {
      throw InputError(unknown_name("key", item.key, {"from", "to", "step", "factor", "count", "log"}));
    }
  }
  return text;
}

void quote_marked_scalars(YamlNode& node) {
  node.is_text = node.text.find_first_of(",:[]{}#&*!\"'") != std::string::npos;
  for (YamlNode& item : node.items) quote_marked_scalars(item);
}

Axis axis_from_yaml(const YamlNode& node, const Scenario& scenario) {
  if (node.kind == YamlNode::Kind::scalar) return parse_axis(node.key + "=" + node.text, scenario);
  if (node.kind == YamlNode::Kind::map) return make_axis(node.key, {range_from_yaml(node)}, scenario);
  std::vector<std::string> items;
  for (YamlNode item : node.items) {
    quote_marked_scalars(item);
    items.push_back(item.kind == YamlNode::Kind::scalar ? item.text : flow_yaml(item));
  }
  return make_axis(node.key, items, scenario);
}

std::int64_t count_from_yaml(const YamlNode& node, std::int64_t most) {
  expect_kind(node, YamlNode::Kind::scalar);
  const std::int64_t count = parse_integer(node.text);
  if (count < 1 || count > most) throw InputError(fmt::format("{} must be from 1 to {}", node.key, most));
  return count;
}

/// `line` follows the reading, for messages.
void read_sweep_block(const YamlNode& block, SweepPlan& plan, int& line) {
  expect_kind(block, YamlNode::Kind::map);
  for (const YamlNode& item : block.items) {
    line = item.line;
    if (item.key == "seeds") {
      plan.seeds = static_cast<int>(count_from_yaml(item, most_seeds));
    } else if (item.key == "sample") {
      plan.sample = count_from_yaml(item, most_sweep_runs);
    } else if (item.key == "vary") {
      expect_kind(item, YamlNode::Kind::map);
      if (item.items.size() > most_axes) throw InputError(fmt::format("the limit is {} axes", most_axes));
      for (const YamlNode& axis : item.items) {
        line = axis.line;
        plan.axes.push_back(axis_from_yaml(axis, plan.scenario));
      }
    } else {
      throw InputError(unknown_name("key", item.key, {"vary", "seeds", "sample"}) +
                       " (axes go under `vary:`)");
    }
  }
}

}  // namespace

SweepPlan plan_from_file(const ScenarioFile& file) {
  SweepPlan plan{.scenario = file.scenario};
  int line = file.sweep.line;
  try {
    read_sweep_block(file.sweep, plan, line);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: sweep: {}", file.source, line, error.what()));
  }
  return plan;
}

std::string write_plan(const SweepPlan& plan) {
  YamlNode document{.kind = YamlNode::Kind::map};
  YamlNode& block = document.add({.kind = YamlNode::Kind::map}, "sweep");
  block.add(YamlNode::scalar(std::to_string(plan.seeds)), "seeds");
  if (plan.sample) block.add(YamlNode::scalar(std::to_string(*plan.sample)), "sample");
  YamlNode& vary = block.add({.kind = YamlNode::Kind::map}, "vary");
  for (const Axis& axis : plan.axes) {
    YamlNode& values = vary.add({.kind = YamlNode::Kind::list, .one_line = true}, axis.name);
    for (const std::string& value : axis.values) values.add(YamlNode::scalar(value)).is_text = true;
  }
  return write_scenario(plan.scenario, {.omit_defaults = true}) + write_yaml(document);
}

std::string plan_fingerprint(const SweepPlan& plan) {
  return fingerprint_of_written_plan(write_plan(plan));
}

std::string fingerprint_of_written_plan(std::string_view text) {
  std::uint64_t hash = 0;
  for (const std::string& line : split(text, '\n')) {
    if (line.empty() || line.starts_with('#') || line.starts_with("name: ")) continue;
    for (const char c : line + '\n') hash = mix(hash, static_cast<unsigned char>(c));
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace heapcast
