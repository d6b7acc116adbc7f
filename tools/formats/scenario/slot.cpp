#include "tools/formats/scenario/slot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

Key& find_record_key(std::vector<Key>& keys, const std::string& name) {
  const auto found = std::find_if(keys.begin(), keys.end(), [&](const Key& key) { return key.name == name; });
  if (found != keys.end()) return *found;
  if (name.find(':') != std::string::npos) {
    throw InputError(fmt::format("unknown key {}; put a space after the colon", quote(name)));
  }
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.emplace_back(key.name);
  throw InputError(unknown_name("key", name, names));
}

bool same_yaml_value(const YamlNode& a, const YamlNode& b) {
  return a.kind == b.kind && a.text == b.text &&
         std::equal(
             a.items.begin(), a.items.end(), b.items.begin(), b.items.end(),
             [](const YamlNode& x, const YamlNode& y) { return x.key == y.key && same_yaml_value(x, y); });
}

}  // namespace

KeyError::KeyError(std::string path, std::string problem)
    : InputError(path.empty() ? problem : fmt::format("{}: {}", path.substr(0, 200), problem)),
      path_(std::move(path)),
      problem_(std::move(problem)) {}

KeyError KeyError::under(std::string_view step) const {
  return {path_.empty() ? std::string(step) : fmt::format("{}.{}", step, path_), problem_};
}

std::vector<SlotPtr> Slot::select(const std::string& step) {
  throw InputError(fmt::format("{} is under a single value, which has no keys", quote(step)));
}

std::vector<SlotPtr> Slot::only(SlotPtr slot) {
  std::vector<SlotPtr> slots;
  slots.push_back(std::move(slot));
  return slots;
}

void read_step(Slot& slot, const YamlNode& node, std::string_view step) {
  try {
    slot.read(node);
  } catch (const KeyError& error) {
    throw error.under(step);
  } catch (const InputError& error) {
    throw KeyError(std::string(step), error.what());
  }
}

void expect_kind(const YamlNode& node, YamlNode::Kind kind) {
  if (node.kind == kind || (node.kind == YamlNode::Kind::null && kind != YamlNode::Kind::scalar)) return;
  constexpr std::array<std::string_view, 4> names{"nothing", "a single value", "a list",
                                                  "a map of `key: value`"};
  const auto name = [&](YamlNode::Kind of) { return std::string(names.at(static_cast<std::size_t>(of))); };
  throw InputError(fmt::format("expected {}, but found {}", name(kind),
                               node.kind == YamlNode::Kind::scalar ? quote(node.text) : name(node.kind)));
}

void RecordSlot::read(const YamlNode& node) {
  expect_kind(node, YamlNode::Kind::map);
  std::vector<Key> declared = keys();
  for (const YamlNode& item : node.items) {
    Slot* slot = nullptr;
    try {
      slot = find_record_key(declared, item.key).slot.get();
    } catch (const InputError& error) {
      throw KeyError(item.key, error.what());
    }
    read_step(*slot, item, item.key);
  }
  for (const Key& key : declared) {
    if (key.is_required && node.find(key.name) == nullptr) {
      throw InputError(fmt::format("the key '{}' is missing ({})", key.name, key.help));
    }
  }
}

YamlNode RecordSlot::write() const {
  const std::vector<Key> declared = keys();
  const std::vector<Key> defaults = default_keys();
  YamlNode map{.kind = YamlNode::Kind::map};
  for (std::size_t i = 0; i < declared.size(); ++i) {
    YamlNode& item = map.add(declared[i].slot->write(), std::string(declared[i].name));
    item.is_default = !declared[i].is_always_written && same_yaml_value(item, defaults[i].slot->write());
  }
  return map;
}

KeyInfo RecordSlot::describe() const {
  KeyInfo record{.type = KeyType::record};
  for (const Key& key : default_keys()) {
    KeyInfo& info = record.children.emplace_back(key.slot->describe());
    info.name = key.name;
    info.help = key.help;
    info.required = key.is_required;
    if (!key.is_required) info.default_text = key.slot->write().text;
  }
  return record;
}

std::vector<SlotPtr> RecordSlot::select(const std::string& step) {
  std::vector<Key> declared = keys();
  return only(std::move(find_record_key(declared, step).slot));
}

}  // namespace heapcast
