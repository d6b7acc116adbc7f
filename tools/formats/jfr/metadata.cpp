#include "tools/formats/jfr/metadata.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "tools/formats/jfr/limits.hpp"

namespace heapcast::jfr {
namespace {

/// The metadata is a tree like an XML document, whose words stand in a table before it.
struct Element {
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;
  std::vector<Element> children;

  /// Empty if it has none of that name.
  std::string_view operator[](std::string_view key) const {
    const auto found = std::ranges::find_if(attributes, [&](const auto& each) { return each.first == key; });
    return found == attributes.end() ? std::string_view() : found->second;
  }
  /// -1 if that is no number.
  std::int64_t id(std::string_view key) const {
    const std::string_view text = (*this)[key];
    std::int64_t value = -1;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }
};

Element read_element(Cursor& in, const std::vector<std::string>& words, int depth) {
  if (depth > deepest_nesting) in.fail("the metadata is nested deeper than the limit of 32");
  const auto word = [&] {
    // Longer words are descriptions. A name is copied for each of its uses.
    constexpr std::size_t longest_name = 256;
    const auto index = static_cast<std::uint64_t>(in.number());
    if (index >= words.size()) in.fail("the metadata uses a word that it lacks");
    return std::string_view(words[index]).substr(0, longest_name);
  };
  Element element{word()};
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::string_view key = word();
    element.attributes.emplace_back(key, word());
  }
  for (std::size_t left = in.count(); left > 0; --left)
    element.children.push_back(read_element(in, words, depth + 1));
  return element;
}

template <class Meaning, std::size_t Size>
Meaning meaning_of(std::string_view word,
                   const std::array<std::pair<std::string_view, Meaning>, Size>& table) {
  const auto found = std::ranges::find_if(table, [&](const auto& row) { return row.first == word; });
  return found == table.end() ? Meaning() : found->second;
}

constexpr auto primitive_kinds = std::to_array<std::pair<std::string_view, Kind>>({
    {"boolean", Kind::boolean},
    {"byte", Kind::int8},
    {"short", Kind::int16},
    {"char", Kind::int32},
    {"int", Kind::int32},
    {"long", Kind::int64},
    {"float", Kind::float32},
    {"double", Kind::float64},
    {"java.lang.String", Kind::string},
});

constexpr auto time_units = std::to_array<std::pair<std::string_view, std::int64_t>>({
    {"NANOSECONDS", 1},
    {"MICROSECONDS", 1'000},
    {"MILLISECONDS", 1'000'000},
    {"MILLISECONDS_SINCE_EPOCH", 1'000'000},
    {"SECONDS", 1'000'000'000},
});

Field describe_field(const Element& element, const Types& types, const Cursor& in) {
  const auto type = types.find(element.id("class"));
  if (type == types.end()) in.fail("the metadata gives a field a type that it lacks");
  Field field{.name = std::string(element["name"]),
              .type = &type->second,
              .is_array = element.id("dimension") > 0,
              .is_constant = element["constantPool"] == "true"};
  for (const Element& annotation : element.children) {
    const auto kind = types.find(annotation.id("class"));
    if (kind == types.end()) continue;
    const std::string& name = kind->second.name;
    field.is_unsigned = field.is_unsigned || name == "jdk.jfr.Unsigned";
    if (name != "jdk.jfr.Timespan" && name != "jdk.jfr.Timestamp") continue;
    const std::string_view usual = name == "jdk.jfr.Timespan" ? "NANOSECONDS" : "MILLISECONDS";
    field.nanoseconds_each =
        meaning_of(annotation["value"].empty() ? usual : annotation["value"], time_units);
  }
  return field;
}

}  // namespace

Types read_types(Cursor& in) {
  if (Bytes(static_cast<std::int64_t>(in.left())) > largest_metadata)
    in.fail("the metadata is larger than the limit of 16 MiB");
  for (int skipped = 0; skipped < 3; ++skipped) in.number();  // its time, duration and serial number
  std::vector<std::string> words;
  for (std::size_t left = in.count(); left > 0; --left) words.push_back(in.string().to_utf8());
  const Element root = read_element(in, words, 0);
  const auto metadata = std::ranges::find(root.children, "metadata", &Element::name);
  if (metadata == root.children.end()) in.fail("the metadata describes no types");

  Types types;
  for (const Element& each : metadata->children) {
    const Type type{each.id("id"), std::string(each["name"]), meaning_of(each["name"], primitive_kinds)};
    if (!types.emplace(type.id, type).second) in.fail("the metadata describes a type twice");
  }
  for (const Element& each : metadata->children) {
    for (const Element& part : each.children) {
      if (part.name == "field") types.at(each.id("id")).fields.push_back(describe_field(part, types, in));
    }
  }
  return types;
}

}  // namespace heapcast::jfr
