#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "sim/core/input_error.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/yaml.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// yaml-cpp lets the end of the file close a quote. This comment, put there, then shows up in the value.
constexpr std::string_view yaml_end_comment = "#\x7f-end-of-file";

[[noreturn]] void fail_in_yaml(const std::string& source, int line, const std::string& message) {
  throw InputError(fmt::format("{}:{}: {}", source, line, message));
}

/// Builds the tree from yaml-cpp's events. Its own tree hides duplicate keys and bounds nothing.
class YamlTreeBuilder : public YAML::EventHandler {
 public:
  explicit YamlTreeBuilder(const std::string& source) : source_(source) {}

  YamlNode take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.line = mark.line + 1}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (value.find(yaml_end_comment) != std::string::npos)
      fail_in_yaml(source_, mark.line + 1, "a quote opens here and is never closed; close it, or remove it");
    add({.kind = YamlNode::Kind::scalar, .text = value, .line = mark.line + 1}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      fail_in_yaml(source_, mark.line + 1, "an alias stands inside its own anchor");
    charge(found->second, mark.line + 1, open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
    std::map<std::string, int> key_lines;
    const std::pair<const std::string, int>* pending_key = nullptr;
    YamlNode merged;  ///< the value of `<<`
  };

  void spend(std::size_t nodes, int line, std::size_t depth) {
    spent_ += nodes;
    if (depth > deepest_yaml_nesting) {
      fail_in_yaml(source_, line, fmt::format("nested more than {} levels deep", deepest_yaml_nesting));
    }
    if (spent_ > most_yaml_nodes) {
      fail_in_yaml(
          source_, line,
          fmt::format("more than {} keys and values, with aliases expanded", human_count(most_yaml_nodes)));
    }
  }

  /// Counts a copy before it is made.
  void charge(const YamlNode& node, int line, std::size_t depth) {
    spend(1 + (node.text.size() + node.key.size()) / sizeof(YamlNode), line, depth);
    for (const YamlNode& item : node.items) charge(item, line, depth + 1);
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    spend(0, mark.line + 1, open_.size() + 1);
    if (open_.empty()) open_.reserve(deepest_yaml_nesting);  // `pending_key` must not dangle
    open_.push_back({{.kind = kind, .line = mark.line + 1}, anchor});
  }

  void close() {
    OpenNode done = std::move(open_.back());
    open_.pop_back();
    if (done.merged.kind == YamlNode::Kind::list) {
      for (YamlNode& map : done.merged.items) merge(done, map);
    } else if (done.merged.kind != YamlNode::Kind::null) {
      merge(done, done.merged);
    }
    add(std::move(done.node), done.anchor);
  }

  void merge(OpenNode& into, YamlNode& map) const {
    if (map.kind != YamlNode::Kind::map) fail_in_yaml(source_, map.line, "<< takes a map, or a list of maps");
    for (YamlNode& item : map.items) {
      if (into.key_lines.emplace(item.key, item.line).second) into.node.items.push_back(std::move(item));
    }
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    spend(1, node.line, 0);
    if (anchor != YAML::NullAnchor) {
      charge(node, node.line, 0);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    OpenNode& parent = open_.back();
    if (parent.node.kind == YamlNode::Kind::list) {
      parent.node.items.push_back(std::move(node));
    } else if (parent.pending_key == nullptr) {
      add_key(parent, node);
    } else {
      std::tie(node.key, node.line) = *parent.pending_key;
      parent.pending_key = nullptr;
      (node.key == "<<" ? parent.merged : parent.node.items.emplace_back()) = std::move(node);
    }
  }

  void add_key(OpenNode& map, const YamlNode& key) const {
    if (key.kind != YamlNode::Kind::scalar) fail_in_yaml(source_, key.line, "a key must be a plain word");
    const auto [entry, is_new] = map.key_lines.emplace(key.text, key.line);
    if (!is_new) {
      fail_in_yaml(
          source_, key.line,
          fmt::format("duplicate key {}, first given on line {}; keep one", quote(key.text), entry->second));
    }
    map.pending_key = &*entry;
  }

  const std::string& source_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::size_t spent_ = 0;
  YamlNode root_;
};

/// yaml-cpp scans a bracketed value whole before its first event, so a flood of brackets is stopped here.
void refuse_bracket_flood(const std::string& text, const std::string& source) {
  constexpr std::size_t flood = 100 * deepest_yaml_nesting;  // leaves room for brackets in comments
  std::size_t depth = 0;
  int line = 1;
  for (const char c : text) {
    if (c == '\n') ++line;
    if (c == '\0') fail_in_yaml(source, line, "this is not a text file");
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if ((c == '[' || c == '{') && ++depth > flood) {
      fail_in_yaml(source, line, fmt::format("nested more than {} levels deep", deepest_yaml_nesting));
    }
  }
}

std::string yaml_syntax_advice(const std::string& problem, const std::string& text) {
  if (problem.find("flow") != std::string::npos)
    return "close every { and [ above, and put commas between items";
  if (text.find("\n\t") != std::string::npos) return "indent with spaces, not tabs";
  if (text.find("```") != std::string::npos) return "remove the lines of backticks";
  return "check the indentation, the quotes and the space after each colon";
}

}  // namespace

YamlNode& YamlNode::add(YamlNode item, std::string item_key) {
  item.key = std::move(item_key);
  return items.emplace_back(std::move(item));
}

const YamlNode* YamlNode::find(std::string_view step) const {
  std::size_t index = 0;
  const auto number = std::from_chars(step.data(), step.data() + step.size(), index);
  if (kind == Kind::list && number.ec == std::errc() && number.ptr == step.data() + step.size()) {
    return index < items.size() ? &items[index] : nullptr;
  }
  for (const YamlNode& item : items) {
    const YamlNode* name = kind == Kind::list && item.kind == Kind::map ? item.find("name") : nullptr;
    if (kind == Kind::map ? item.key == step : name != nullptr && name->text == step) return &item;
  }
  return nullptr;
}

YamlNode parse_yaml(const std::string& text, const std::string& source) {
  refuse_bracket_flood(text, source);
  std::istringstream stream(
      fmt::format("{}{}{}\n", with_plain_spaces(text), text.ends_with('\n') ? "" : "\n", yaml_end_comment));
  try {
    YAML::Parser parser(stream);
    YamlTreeBuilder first(source);
    YamlTreeBuilder second(source);
    parser.HandleNextDocument(first);
    parser.HandleNextDocument(second);
    if (const YamlNode extra = second.take_root(); extra.kind != YamlNode::Kind::null) {
      fail_in_yaml(source, extra.line, "a second YAML document begins here; keep one in a file");
    }
    return first.take_root();
  } catch (const YAML::Exception& error) {
    const auto last_line = static_cast<int>(std::ranges::count(text, '\n')) + 1;
    fail_in_yaml(source, std::min(error.mark.line + 1, last_line),
                 fmt::format("not valid YAML ({}); {}", error.msg, yaml_syntax_advice(error.msg, text)));
  }
}

}  // namespace heapcast
