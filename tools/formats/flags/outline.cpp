#include "tools/formats/flags/outline.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>
#include <utility>

#include "tools/formats/flags/limits.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

constexpr std::size_t deepest_outline = 64;
constexpr std::size_t most_yaml_documents = 1000;

class OutlineStack {
 public:
  OutlineStack(const Traced& source, Ledger& ledger) : source_(source), ledger_(ledger) {}

  Outline& top() { return open_.back(); }
  std::size_t depth() const { return open_.size(); }
  void open(std::string_view key, std::size_t place) {
    if (open_.size() == deepest_outline)
      ledger_.refuse(source_.substr(place, 1).origin(),
                     fmt::format("nested more than {} levels deep", deepest_outline));
    open_.push_back({.key = std::string(key.substr(0, longest_name))});
  }
  void close() {
    if (open_.size() == 1) return;
    Outline done = std::move(open_.back());
    open_.pop_back();
    top().items.push_back(std::move(done));
  }
  Outline finish() {
    while (open_.size() > 1) close();
    return std::move(top());
  }

 private:
  const Traced& source_;
  Ledger& ledger_;
  std::vector<Outline> open_{1};
};

Traced without_xml_entities(const Traced& text) {
  static const std::map<std::string_view, char> entities{{"&quot;", '"'}, {"&apos;", '\''}, {"&amp;", '&'},
                                                         {"&lt;", '<'},   {"&gt;", '>'},    {"&#10;", '\n'}};
  Traced plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view start = std::string_view(text.text).substr(i, text.text[i] == '&' ? 6 : 0);
    const auto entity = entities.find(start.substr(0, start.find(';') + 1));
    plain.push(entity == entities.end() ? text.text[i] : entity->second, text.origins[i]);
    if (entity != entities.end()) i += entity->first.size() - 1;
  }
  return plain;
}

/// Returns the place behind the tag.
std::size_t read_xml_tag(const Traced& source, std::size_t place, OutlineStack& stack) {
  const std::string_view text = source.text;
  const auto next_of = [&](std::string_view letters) {
    return std::min(text.find_first_of(letters, place), text.size());
  };
  const std::size_t name = ++place;
  place = next_of(" \t\n/>");
  stack.open(text.substr(name, place - name), name);
  for (std::size_t start = place; (place = next_of("\"'>")) < text.size() && text[place] != '>';
       start = place) {
    const std::string_view key = trim(text.substr(start, place - start));
    const std::size_t value = ++place;
    place = next_of(text.substr(value - 1, 1));
    stack.top().items.push_back({std::string(trim(key.substr(0, std::min(key.find('='), longest_name)))),
                                 without_xml_entities(source.substr(value, place - value)),
                                 {}});
    place = std::min(place + 1, text.size());
  }
  if (text[place - 1] == '/') stack.close();
  return place + 1;
}

/// People paste a part of a document, which no XML library takes, and none tells where each letter stood.
Outline xml_outline(const Traced& source, Ledger& ledger) {
  const std::string_view text = source.text;
  OutlineStack stack(source, ledger);
  for (std::size_t place = 0; place < text.size();) {
    const std::string_view rest = text.substr(place);
    const auto take_until = [&](std::size_t skipped, std::string_view end) {
      const std::size_t length = std::min(rest.find(end, skipped), rest.size());
      const std::size_t start = std::exchange(place, place + length + (end == "<" ? 0 : end.size()));
      return source.substr(start + skipped, length - std::min(skipped, length));
    };
    if (rest.starts_with("<!--")) {
      ledger.ignore(take_until(4, "-->"));
    } else if (rest.starts_with("<![CDATA[")) {
      stack.top().text += take_until(9, "]]>");
    } else if (rest.starts_with("</") || rest.starts_with("<?") || rest.starts_with("<!")) {
      take_until(2, ">");
      if (rest[1] == '/') stack.close();
    } else if (rest[0] == '<') {
      place = read_xml_tag(source, place, stack);
    } else {
      stack.top().text += without_xml_entities(take_until(0, "<"));
    }
  }
  return stack.finish();
}

class YamlOutliner : public YAML::EventHandler {
 public:
  YamlOutliner(const Traced& source, Ledger& ledger)
      : source_(source), ledger_(ledger), stack_(source, ledger) {}

  Outline finish() { return stack_.finish(); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { add({}); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Anchored& anchored = anchors_[anchor];
    charge(anchored.size, mark);
    add(anchored.outline);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    Outline scalar{.text = traced(value, mark.pos)};
    letters_ += value.size() + 1;
    if (anchor != YAML::NullAnchor) anchors_[anchor] = {scalar, value.size() + sizeof(Outline)};
    add(std::move(scalar));
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor, true);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Level {
    bool is_map = false;
    YAML::anchor_t anchor = YAML::NullAnchor;
    YAML::Mark mark;
    std::size_t letters_before = 0;
    std::optional<std::string> key;  ///< whose value comes next
  };
  struct Anchored {
    Outline outline;
    std::size_t size = 0;
  };

  /// The value is the source less its quotes, escapes and indentation, so its letters are found in order.
  Traced traced(const std::string& value, std::size_t place) const {
    const std::string_view text = source_.text;
    place = std::min(place, text.size() - 1);
    if (text[place] == '|' || text[place] == '>') place = std::min(text.find('\n', place), place + 200);
    Traced result;
    for (const char letter : value) {
      while (place < text.size() && is_blank(text[place]) && !is_blank(letter)) ++place;
      constexpr std::size_t longest_skip = 64;  // over an anchor, a tag or an escape
      const std::size_t skipped = is_blank(letter) || place >= text.size()
                                      ? std::string::npos
                                      : text.substr(place, longest_skip).find(letter);
      if (skipped != std::string::npos) place += skipped + 1;
      result.push(letter, source_.origins[std::clamp<std::size_t>(place, 1, text.size()) - 1]);
    }
    return result;
  }

  void charge(std::size_t size, const YAML::Mark& mark) {
    letters_ += size;
    if ((copied_ += size) > most_expanded_letters)
      ledger_.refuse(source_.substr(mark.pos, 1).origin(), "its aliases expand too far");
  }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor, bool is_map) {
    stack_.open("", mark.pos);
    levels_.push_back({is_map, anchor, mark, letters_, std::nullopt});
  }

  void close() {
    const Level level = std::move(levels_.back());
    levels_.pop_back();
    stack_.close();
    Outline done = std::move(stack_.top().items.back());
    stack_.top().items.pop_back();
    if (level.anchor != YAML::NullAnchor) {
      anchors_[level.anchor] = {done, letters_ - level.letters_before};
      copied_ += letters_ - level.letters_before;
      charge(0, level.mark);
    }
    add(std::move(done));
  }

  void add(Outline node) {
    letters_ += sizeof(Outline);
    Level& level = levels_.back();
    if (level.is_map && !level.key) {
      level.key = node.text.text.substr(0, longest_name);
      return;
    }
    node.key = std::exchange(level.key, std::nullopt).value_or("");
    std::vector<Outline>& items = stack_.top().items;
    if (node.key == "<<") {
      std::ranges::move(node.items, std::back_inserter(items));
    } else {
      items.push_back(std::move(node));
    }
  }

  const Traced& source_;
  Ledger& ledger_;
  OutlineStack stack_;
  std::vector<Level> levels_{1};
  std::map<YAML::anchor_t, Anchored> anchors_;
  std::size_t letters_ = 0;  ///< the size of all nodes so far, with aliases expanded
  std::size_t copied_ = 0;
};

bool begins_like_yaml(std::string_view line) {
  if (line.starts_with("---") || line.starts_with("- ") || line.starts_with('{') || line == "[" ||
      line.starts_with("[\"") || line.starts_with("[{"))
    return true;
  const std::size_t colon = line.find_first_of(": =");
  return colon != std::string_view::npos && colon > 0 && line[colon] == ':' &&
         (colon + 1 == line.size() || line[colon + 1] == ' ');
}

/// yaml-cpp scans a bracketed value whole, and slowly, before its first event.
bool has_bracket_flood(std::string_view text) {
  std::size_t depth = 0;
  return std::ranges::any_of(text, [&](char letter) {
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    return (letter == '[' || letter == '{') && ++depth > 10 * deepest_outline;
  });
}

std::optional<Outline> yaml_outline(const Traced& source, Ledger& ledger) {
  if (has_bracket_flood(source.text)) return std::nullopt;
  std::string text = source.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\t' && (i == 0 || is_blank(text[i - 1])))
      text[i] = ' ';  // YAML refuses tabs as indentation
  }
  std::istringstream stream(text);
  YamlOutliner outliner(source, ledger);
  try {
    YAML::Parser parser(stream);
    for (std::size_t documents = 0; parser.HandleNextDocument(outliner);) {
      if (++documents == most_yaml_documents) return std::nullopt;
    }
  } catch (const YAML::Exception& error) {
    ledger.note(
        source.substr(std::min<std::size_t>(error.mark.pos, source.size() - 1), 1).origin(),
        "this is not valid YAML, so the file is read line by line, as if all of it were about one JVM");
    return std::nullopt;
  }
  for (std::size_t place = 0; (place = source.text.find('#', place)) != std::string::npos; ++place) {
    if (place > 0 && !is_blank(source.text[place - 1])) continue;
    const std::size_t start =
        std::exchange(place, std::min(source.text.find('\n', place), source.size() - 1));
    ledger.ignore(source.substr(start, place - start));
  }
  return outliner.finish();
}

}  // namespace

std::optional<Outline> outline_of(const Traced& text, Ledger& ledger) {
  for (const std::string& whole : split(text.text, '\n')) {
    const std::string_view line = trim(whole);
    if (line.empty() || (line.starts_with('#') && !line.starts_with("#!"))) continue;
    if (line.starts_with('<')) return xml_outline(text, ledger);
    return begins_like_yaml(line) ? yaml_outline(text, ledger) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace heapcast::flag_file
