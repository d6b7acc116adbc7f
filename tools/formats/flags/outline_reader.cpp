#include "tools/formats/flags/outline_reader.hpp"

#include <fmt/core.h>

#include <map>

#include "tools/formats/flags/limits.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

/// What an item among others of its kind is called.
std::string label_of(const Outline& node) {
  const Outline* metadata = node.find("metadata");
  for (const char* key : {"name", "Name", "key", "id", "artifactId"}) {
    const Outline* label = (metadata != nullptr ? *metadata : node).find(key);
    if (label != nullptr && !label->text.empty())
      return label->text.trimmed().text.substr(0, longest_name / 4);
  }
  return "";
}

/// The parts of a container's command line, in their order.
int place_in_command(const Outline& node) {
  const std::string key = to_lower(node.key);
  return key == "entrypoint" ? 1 : is_one_of(key, "command", "cmd") ? 2 : key == "args" ? 3 : 0;
}

bool is_list_of_words(const Outline& node) {
  return !node.items.empty() && std::ranges::all_of(node.items, [](const Outline& item) {
    return item.key.empty() && item.items.empty();
  });
}

std::string scope_within(const std::string& scope, const std::string& name) {
  const std::string whole = Source{.scope = scope, .name = name}.full_name();
  return whole.substr(whole.size() - std::min(whole.size(), 2 * longest_name));
}

class OutlineReader {
 public:
  OutlineReader(ScriptReader& scripts, Variables& variables) : scripts_(scripts), variables_(variables) {}

  void read(const Outline& node, const std::string& scope, const std::string& key) {
    read_value(node.text.trimmed(), scope, key);
    if (is_list_of_words(node)) {
      for (const Outline& item : node.items) read_value(item.text.trimmed(), scope, key);
    } else {
      read_items(node, scope_within(scope, key));
    }
  }

 private:
  void read_items(const Outline& node, const std::string& scope) {
    std::map<std::string, int> repeats;
    for (const Outline& item : node.items) ++repeats[item.key];
    std::multimap<int, const Outline*> command;  // read last, so that it finds its variables
    int number = 0;
    for (const Outline& item : node.items) {
      ++number;
      const std::string label = label_of(item);
      const Outline* value = item.find("value");
      if (place_in_command(item) > 0 && (item.items.empty() || is_list_of_words(item))) {
        command.emplace(place_in_command(item), &item);
      } else if (value != nullptr || (!label.empty() && !item.text.trimmed().empty())) {
        read(value != nullptr ? *value : Outline{.text = item.text}, scope, label.empty() ? item.key : label);
      } else if (repeats[item.key] > 1 && !item.items.empty()) {
        read(item, scope, scope_within(item.key, label.empty() ? fmt::format("no{}", number) : label));
      } else {
        read(item, scope, item.key);
      }
    }
    read_command(command, scope);
  }

  void read_command(const std::multimap<int, const Outline*>& parts, const std::string& scope) {
    TracedWords words;
    for (const auto& [place, part] : parts) {
      for (const Outline& item : part->items) {
        // A script keeps its variables for its own shell.
        const bool is_script = !words.empty() && words.back().text.starts_with('-') &&
                               words.back().text.ends_with('c') && words.back().size() < 5;
        if (!item.text.empty())
          words.push_back(is_script ? item.text : expanded(item.text, variables_.expansion()));
      }
      if (parts.size() == 1 || !part->items.empty()) {
        read_value(part->text.trimmed(), scope, part->key);
        continue;
      }
      const TracedWords more = shell_words(part->text, variables_.expansion());
      words.insert(words.end(), more.begin(), more.end());
    }
    variables_.scope = scope;
    if (!words.empty()) scripts_.read_words(words, parts.rbegin()->second->key);
  }

  void read_value(const Traced& text, const std::string& scope, const std::string& key) {
    if (text.empty()) return;
    variables_.scope = scope;
    const std::size_t equals = text.text.find_first_of("= \n");
    const bool is_assignment = equals != std::string::npos && text.text[equals] == '=' &&
                               is_alphanumeric(text.text[0]) && text.text.find('\n') == std::string::npos;
    const bool is_script = text.text.find("java ") != std::string::npos ||
                           (text.text.find('\n') != std::string::npos && holds_flags(text.text));
    if (is_script && !text.text.starts_with('-')) {
      variables_.scope = scope_within(scope, key);
      scripts_.read(text);
    } else if (is_script || (holds_flags(text.text) && text.text.starts_with("--") && !is_assignment)) {
      scripts_.read(text, key);
      variables_.export_name(key);
    } else {
      const std::string name = is_assignment ? text.text.substr(0, equals) : key;
      const Traced value = expanded(is_assignment ? text.substr(equals + 1) : text, variables_.expansion());
      if (value.empty()) return;
      variables_.assign(name, {value}, value, Variables::Assignment::append_word);
      variables_.export_name(name);
    }
  }

  ScriptReader& scripts_;
  Variables& variables_;
};

}  // namespace

void read_outline(const Outline& root, ScriptReader& scripts, Variables& variables) {
  OutlineReader(scripts, variables).read(root, "", "");
}

}  // namespace heapcast::flag_file
