#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/scenario/yaml.hpp"
#include "tools/support/text.hpp"

// Written here because yaml-cpp's emitter cannot keep a comment beside a flow-style item, and leaves
// strings such as "123" unquoted.
namespace heapcast {
namespace {

constexpr std::size_t yaml_line_width = 110;

bool is_plain_yaml_text(std::string_view text, bool in_flow) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const std::string_view marks = in_flow ? " -.+/()=;$%*" : " -.+/()=;$%*:,";
  const auto is_safe = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || marks.find(c) != std::string_view::npos;
  };
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_safe)) return false;
  if (!is_letter(text[0]) && !(text.size() > 1 && text[0] == '-' && is_letter(text[1]))) return false;
  if (text.ends_with(' ') || text.ends_with(':') || text.find(": ") != std::string_view::npos) return false;
  return std::string_view(" null true false yes no on off y n ").find(" " + to_lower(text) + " ") ==
         std::string_view::npos;
}

std::string yaml_text(std::string_view text, bool in_flow) {
  if (is_plain_yaml_text(text, in_flow)) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    quoted += control ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string one_line_yaml(const YamlNode& node, bool in_flow) {
  if (node.kind == YamlNode::Kind::null) return "null";
  if (node.kind == YamlNode::Kind::scalar) return node.is_text ? yaml_text(node.text, in_flow) : node.text;
  const bool is_map = node.kind == YamlNode::Kind::map;
  std::vector<std::string> parts;
  for (const YamlNode& item : node.items) {
    if (item.is_default) continue;
    parts.push_back((is_map ? yaml_text(item.key, true) + ": " : "") + one_line_yaml(item, true));
  }
  return (is_map ? "{" : "[") + join(parts, ", ") + (is_map ? "}" : "]");
}

class BlockYamlWriter {
 public:
  BlockYamlWriter(const YamlNode& root, const YamlStyle& style) : omit_defaults_(style.omit_defaults) {
    for (const auto& [path, comment] : style.comments) attach(root, path, comment);
    if (comments_.contains(&root)) write_comment_lines(comments_[&root], "");
    write_items(root, "");
  }

  std::string take_text() { return std::move(text_); }

 private:
  /// A comment on something inside a one-line value goes to that line.
  void attach(const YamlNode& root, const std::string& path, const std::string& comment) {
    const YamlNode* node = &root;
    for (const std::string& step : path.empty() ? std::vector<std::string>() : split(path, '.')) {
      if (node->one_line) break;
      node = node->find(step);
      if (node == nullptr) return;
    }
    std::string& attached = comments_[node];
    attached += (attached.empty() ? "" : "; ") + printable(comment);
  }

  bool has_comment(const YamlNode& node) const {
    return comments_.contains(&node) ||
           std::any_of(node.items.begin(), node.items.end(),
                       [this](const YamlNode& item) { return has_comment(item); });
  }

  bool is_shown(const YamlNode& node) const {
    const bool empty = node.text.empty() && node.items.empty();
    return !node.is_default || has_comment(node) || !(omit_defaults_ || empty);
  }

  void write_comment_lines(const std::string& comment, const std::string& indent) {
    for (const std::string& line : split(wrap(comment, yaml_line_width - indent.size() - 2), '\n')) {
      text_ += fmt::format("{}#{}{}\n", indent, line.empty() ? "" : " ", line);
    }
  }

  void write_items(const YamlNode& parent, const std::string& indent) {
    for (const YamlNode& item : parent.items) {
      if (!is_shown(item)) continue;
      const bool block =
          !item.one_line && std::any_of(item.items.begin(), item.items.end(),
                                        [this](const YamlNode& inner) { return is_shown(inner); });
      std::string line =
          indent + (parent.kind == YamlNode::Kind::map ? yaml_text(item.key, false) + ":" : "-");
      if (!block) line += " " + one_line_yaml(item, false);
      if (const auto found = comments_.find(&item); found != comments_.end() && !found->second.empty()) {
        const std::string& comment = found->second;
        if (comment.find('\n') == std::string::npos && line.size() + comment.size() + 4 <= yaml_line_width) {
          line += "  # " + comment;
        } else {
          write_comment_lines(comment, indent);
        }
      }
      text_ += line + '\n';
      if (block) write_items(item, indent + "  ");
    }
  }

  bool omit_defaults_;
  std::map<const YamlNode*, std::string> comments_;
  std::string text_;
};

}  // namespace

std::string write_yaml(const YamlNode& root, const YamlStyle& style) {
  return BlockYamlWriter(root, style).take_text();
}

std::string flow_yaml(const YamlNode& node) {
  return one_line_yaml(node, false);
}

}  // namespace heapcast
