#include "tools/analysis/sweep/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "sim/core/spelling.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/analysis/sweep/value_range.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

using AxisWords = std::vector<std::string>;

constexpr auto short_axis_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"jdk", "jvm.jdk"},
    {"cpus", "machine.cpus"},
    {"memory", "machine.memory"},
    {"load", "workload.load"},
    {"live", "workload.live"},
});

bool sets_jvm_flags(const Axis& axis) {
  return axis.name == "heap" || axis.name == "collector" || is_flag_axis(axis.name);
}

/// Of the flag that the axis sets; a size for `heap` and the -X flags.
FlagType axis_flag_type(const Axis& axis) {
  if (axis.name == "collector") return FlagType::choice;
  const FlagSpec* flag = find_flag(axis.name);
  return flag != nullptr ? flag->domain.type : FlagType::size;
}

AxisWords axis_flag_words(const Axis& axis, std::string value) {
  if (axis.name == "collector") {
    const CollectorModel& collector = collector_named(value);
    if (collector.only_replayed) throw InputError(unknown_name("collector", value, collector_names()));
    return flag_word(collector.flags.selector.name, "true");
  }
  // A JVM takes neither 1.5g nor 4GiB, and reads a heap of 512 as bytes, which nobody means.
  const bool is_heap = axis.name == "heap" || axis.name.starts_with("Xm");
  if (axis_flag_type(axis) == FlagType::size && (is_heap || !parse_flag_number(value))) {
    value = flag_size_text(parse_size(value));
  }
  if (axis.name != "heap") return flag_word(axis.name, value);
  return {flag_word("Xms", value).front(), flag_word("Xmx", value).front()};
}

/// Everything that the axis sets, by one name each.
AxisWords axis_targets(const Axis& axis) {
  if (axis.name == "heap") return {"MaxHeapSize", "InitialHeapSize"};
  if (axis.name == "Xmx") return {"MaxHeapSize"};
  if (axis.name == "Xms") return {"InitialHeapSize"};
  if (axis.name == "collector") {
    AxisWords selectors;
    for (const CollectorModel* model : all_collectors()) selectors.emplace_back(model->flags.selector.name);
    return selectors;
  }
  return {sets_jvm_flags(axis) ? axis.name : axis_key(axis)};
}

void check_axis_name(const Axis& axis) {
  if (axis.name == "seed")
    throw InputError("the seed cannot be an axis; use --seeds N, and --seed for the first");
  if (sets_jvm_flags(axis) || axis_key(axis).find('.') != std::string::npos) return;
  AxisWords names = flag_names();
  names.insert(names.end(), {"Xmx", "Xms", "Xmn", "heap", "collector"});
  for (const auto& [name, key] : short_axis_keys) names.emplace_back(name);
  const auto nearest = nearest_name(axis.name, names);
  throw InputError("this is neither a modelled JVM flag nor a scenario path such as workload.points; " +
                   (nearest ? "did you mean '" + *nearest + "'?" : "`heapcast flags --all` lists the flags"));
}

void check_axis_values(const Axis& axis, Scenario scenario) {
  if (axis.values.empty()) throw InputError("it has no values");
  std::set<std::string_view> seen;
  for (const std::string& value : axis.values) {
    if (value.empty()) throw InputError("a value is empty; is there a comma too many?");
    if (!seen.insert(value).second) throw InputError(fmt::format("{} is listed twice", quote(value)));
    if (sets_jvm_flags(axis)) {
      axis_flag_words(axis, value);
    } else {
      set_key(scenario, axis_key(axis), value);
    }
  }
}

AxisWords values_in_range(std::string text, KeyType type, bool whole) {
  const auto drop = [&text](std::string_view unit) {
    for (std::size_t at = text.find(unit); at != std::string::npos; at = text.find(unit))
      text.erase(at, unit.size());
  };
  if (type == KeyType::frequency) drop("/s");
  if (type != KeyType::cpus) return expand_value_range(text, whole);
  const bool in_thousandths = text.find('m') != std::string::npos;
  drop("m");
  // Processors stay whole, unless the range itself has a fraction.
  AxisWords values =
      expand_value_range(text, std::ranges::count(text.substr(0, text.find(":factor")), '.') == 2);
  for (std::string& value : values) value += in_thousandths ? "m" : "";
  return values;
}

void fill_axis(Axis& axis, const AxisWords& items, const Scenario& scenario) {
  check_axis_name(axis);
  const KeyType type = sets_jvm_flags(axis) ? KeyType::flags : key_type(scenario, axis_key(axis));
  const bool whole = sets_jvm_flags(axis) ? axis_flag_type(axis) != FlagType::real : type == KeyType::integer;
  for (const std::string& item : items) {
    const std::string text(trim(item));
    for (std::string& value : is_value_range(text) ? values_in_range(text, type, whole) : AxisWords{text}) {
      axis.values.push_back(std::move(value));
    }
    if (axis.values.size() > most_axis_values) {
      throw InputError(fmt::format("it has more than {} values", most_axis_values));
    }
  }
  check_axis_values(axis, scenario);
}

/// At the commas outside brackets and braces.
AxisWords split_axis_items(std::string_view text) {
  AxisWords items(1);
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
    if (c == ',' && depth <= 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

}  // namespace

Axis make_axis(std::string_view name, const std::vector<std::string>& items, const Scenario& scenario) {
  name = trim(name);
  for (const std::string_view prefix : {"-", "XX:", "+"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  Axis axis{std::string(name)};
  try {
    fill_axis(axis, items, scenario);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(axis.name)) throw;
    throw InputError(fmt::format("{:.80}: {}", name, error.what()));
  }
  return axis;
}

Axis parse_axis(std::string_view text, const Scenario& scenario) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw InputError(fmt::format("{}: write NAME=V1,V2..., such as Xmx=1g,2g,4g", quote(text)));
  }
  return make_axis(text.substr(0, equals), split_axis_items(text.substr(equals + 1)), scenario);
}

std::string axis_key(const Axis& axis) {
  if (sets_jvm_flags(axis)) return "";
  for (const auto& [name, key] : short_axis_keys) {
    if (axis.name == name) return std::string(key);
  }
  return axis.name;
}

bool axes_overlap(const Axis& a, const Axis& b) {
  const AxisWords of_a = axis_targets(a);
  const AxisWords of_b = axis_targets(b);
  return std::find_first_of(of_a.begin(), of_a.end(), of_b.begin(), of_b.end()) != of_a.end();
}

void apply_axes(const std::vector<Axis>& axes, const std::vector<std::size_t>& positions,
                Scenario& scenario) {
  AxisWords words;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::string& value = axes[i].values.at(positions.at(i));
    if (sets_jvm_flags(axes[i])) {
      for (std::string& word : axis_flag_words(axes[i], value)) words.push_back(std::move(word));
    } else {
      set_key(scenario, axis_key(axes[i]), value);
    }
  }
  // All at once, so that the scenario's flags yield to the axes but no axis yields to another.
  scenario.jvm.flags = add_flags(scenario.jvm.flags, words);
}

}  // namespace heapcast
