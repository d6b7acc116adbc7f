#include <fmt/core.h>

#include <array>

#include "tools/formats/scenario/key_info.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

std::string key_type_text(const KeyInfo& key) {
  if (key.type == KeyType::choice) return "`" + join(key.choices, "`, `") + "`";
  if (key.type == KeyType::list) return "list, each " + key_type_text(key.children.front());
  if (key.type == KeyType::table) return "map, each " + key_type_text(key.children.front());
  constexpr std::array names{"integer",
                             "number",
                             "share",
                             "true or false",
                             "text",
                             "",
                             "size",
                             "duration",
                             "rate",
                             "size or duration",
                             "text or list",
                             "heuristic",
                             "map",
                             "",
                             "",
                             "map",
                             "frequency",
                             "integer, or a quota,"};
  static_assert(names.size() == static_cast<std::size_t>(KeyType::cpus) + 1);
  const std::string range = key.type == KeyType::share ? "" : range_text(key.type, key.range);
  return names.at(static_cast<std::size_t>(key.type)) + (range.empty() ? "" : " " + range);
}

std::string key_tables(const KeyInfo& record, const std::string& path, const std::string& remark = "") {
  std::string text = fmt::format("\n## {}{}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n",
                                 path.empty() ? "Top level" : "`" + path + "`", remark);
  std::string inner;
  for (const KeyInfo& key : record.children) {
    const std::string given = key.default_text.empty() ? "" : "`" + key.default_text + "`";
    text += fmt::format("| `{}` | {} | {} | {} |\n", key.name, key_type_text(key),
                        key.required ? "required" : given, key.help);
    const std::string key_path = (path.empty() ? "" : path + ".") + key.name;
    if (key.type == KeyType::record) {
      inner += key_tables(key, key_path);
    } else if (key.type == KeyType::one_of) {
      for (const KeyInfo& kind : key.children)
        inner += key_tables(kind, key_path, " of kind `" + kind.name + "`");
    } else if (key.type == KeyType::list && key.children.front().type == KeyType::record) {
      inner += key_tables(key.children.front(), key_path + ".N");
    }
  }
  return text + inner;
}

}  // namespace

std::string scenario_reference() {
  return "# Scenario keys\n\nWritten by `heapcast schema --markdown`. [Scenarios](scenarios.md) explains the "
         "kinds of value.\n" +
         key_tables(scenario_keys(), "");
}

}  // namespace heapcast
