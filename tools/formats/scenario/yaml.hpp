#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// A YAML value with its aliases and merge keys resolved.
struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text;             ///< of a scalar
  std::vector<YamlNode> items;  ///< of a list or a map, in order
  std::string key;              ///< under which it stands in a map
  int line = 0;                 ///< of its key if it has one; 0 if it was not read from text

  // For writing.
  bool is_text = false;     ///< a string even if it looks like a number
  bool is_default = false;  ///< may be left out
  bool one_line = false;    ///< in flow style, without its defaults

  static YamlNode scalar(std::string value) { return {.kind = Kind::scalar, .text = std::move(value)}; }
  /// Adds an item; `item_key` is for maps.
  YamlNode& add(YamlNode item, std::string item_key = "");
  /// A map's value by key, or a list's item by index or by its `name`. Null if there is none.
  const YamlNode* find(std::string_view step) const;
};

/// Reads one document. Throws InputError, beginning "source:line: ", for bad syntax, a duplicate key, or
/// text beyond the limits of limits.hpp.
YamlNode parse_yaml(const std::string& text, const std::string& source);

struct YamlStyle {
  bool omit_defaults = false;
  /// By dotted path, with list items by index or name; "" heads the file. A key with a comment is never
  /// left out. A short comment follows its value, and a long one stands above it.
  std::map<std::string, std::string> comments;
};

/// A map as a document.
std::string write_yaml(const YamlNode& root, const YamlStyle& style = {});
/// Any value on one line.
std::string flow_yaml(const YamlNode& node);

}  // namespace heapcast
