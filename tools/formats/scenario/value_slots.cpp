#include "tools/formats/scenario/value_slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr int scenario_format_version = 1;

/// A value that is one scalar. `parse` and `format` refer to it.
template <class Parse, class Format>
class ScalarSlot : public Slot {
 public:
  ScalarSlot(KeyInfo info, Parse parse, Format format)
      : info_(std::move(info)), parse_(std::move(parse)), format_(std::move(format)) {}

  void read(const YamlNode& node) override {
    if (info_.type != KeyType::text || node.kind != YamlNode::Kind::null)
      expect_kind(node, YamlNode::Kind::scalar);
    parse_(node.text);
  }
  YamlNode write() const override {
    return {.kind = YamlNode::Kind::scalar, .text = format_(), .is_text = info_.type == KeyType::text};
  }
  KeyInfo describe() const override { return info_; }

 private:
  KeyInfo info_;
  Parse parse_;
  Format format_;
};

template <class Parse, class Format>
SlotPtr scalar_slot(KeyInfo info, Parse parse, Format format) {
  return SlotPtr(new ScalarSlot(std::move(info), std::move(parse), std::move(format)));
}

template <class Value>
double magnitude_of(Value value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_same_v<Value, ByteRate>) {
    return value.per_second;
  } else {
    return value.real();
  }
}

template <class Value, class Parsed, class Format>
SlotPtr ranged_slot(Value& value, KeyType type, const KeyRange& range, Parsed (*parse)(std::string_view),
                    Format format) {
  const auto read = [&value, type, range, parse](const std::string& text) {
    const Parsed parsed = parse(text);
    if (magnitude_of(parsed) < range.min || magnitude_of(parsed) > range.max) {
      throw InputError(
          fmt::format("{} is out of range; it must be {}", quote(text), range_text(type, range)));
    }
    value = static_cast<Value>(parsed);
  };
  return scalar_slot({type, range}, read, [&value, format] { return format(value); });
}

std::string format_whole(std::int64_t value) {
  return std::to_string(value);
}

bool is_all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Bytes parse_size_or_bytes(std::string_view text) {
  return is_all_digits(text) ? Bytes(parse_integer(text)) : parse_size(text);
}

Span parse_span(std::string_view text) {
  if (has_size_unit(text)) return parse_size(text);
  try {
    return parse_duration(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; or as a size allocated, like 64m", error.what()));
  }
}

std::string format_span(const Span& span) {
  const Bytes* size = std::get_if<Bytes>(&span);
  return size != nullptr ? format_size(*size) : format_duration(std::get<Duration>(span));
}

class HeuristicSlot : public Slot {
 public:
  explicit HeuristicSlot(HeuristicChoice& choice) : choice_(choice) {}

  void read(const YamlNode& node) override {
    choice_ = {};
    if (node.kind == YamlNode::Kind::scalar) {
      choice_.name = node.text;
      return;
    }
    expect_kind(node, YamlNode::Kind::map);
    for (const YamlNode& item : node.items) read_step(*part(item.key), item, item.key);
  }
  YamlNode write() const override {
    if (choice_.parameters.empty()) return part("name")->write();
    YamlNode map{.kind = YamlNode::Kind::map, .one_line = true};
    map.add(part("name")->write(), "name");
    for (const auto& parameter : choice_.parameters) map.add(part(parameter.first)->write(), parameter.first);
    return map;
  }
  KeyInfo describe() const override { return {KeyType::heuristic}; }
  std::vector<SlotPtr> select(const std::string& step) override { return only(part(step)); }

 private:
  SlotPtr part(const std::string& key) const {
    return key == "name" ? make_slot(choice_.name, {}) : make_slot(choice_.parameters[key], {-1e18, 1e18});
  }

  HeuristicChoice& choice_;
};

class FlagsSlot : public Slot {
 public:
  explicit FlagsSlot(std::vector<std::string>& flags) : flags_(flags) {}

  void read(const YamlNode& node) override {
    if (node.kind == YamlNode::Kind::map)
      throw InputError("expected a command line or a list of flags, but found a map");
    flags_ = split_flags(node.text);
    for (const YamlNode& item : node.items) {
      expect_kind(item, YamlNode::Kind::scalar);
      const bool several = item.text.starts_with("-X") && item.text.find(" -X") != std::string::npos;
      for (const std::string& word : several ? split_flags(item.text) : std::vector{item.text})
        flags_.push_back(word);
    }
  }
  YamlNode write() const override {
    std::string line = join(flags_, " ");
    constexpr std::size_t longest_line = 100;
    const bool plain = line.find_first_of("\"'\\#") == std::string::npos && split_flags(line) == flags_;
    if (plain && line.size() <= longest_line) return make_slot(line, {})->write();
    YamlNode list{.kind = YamlNode::Kind::list};
    for (std::string& flag : flags_) list.add(make_slot(flag, {})->write());
    return list;
  }
  KeyInfo describe() const override { return {KeyType::flags}; }

 private:
  std::vector<std::string>& flags_;
};

}  // namespace

std::string range_text(KeyType type, const KeyRange& range) {
  const auto bound = [type](double value) {
    if (type == KeyType::size) return format_size(Bytes::rounded(value));
    if (type == KeyType::duration) return format_duration(nanoseconds(value));
    if (type == KeyType::frequency) return format_number(value) + "/s";
    return type == KeyType::rate ? format_rate({value}) : format_number(value);
  };
  constexpr std::array ranged{KeyType::integer,  KeyType::number, KeyType::share,     KeyType::size,
                              KeyType::duration, KeyType::rate,   KeyType::frequency, KeyType::cpus};
  if (std::find(ranged.begin(), ranged.end(), type) == ranged.end()) return "";
  if (range.min == range.max) return "equal to " + bound(range.min);
  if (range.max == KeyRange().max) return "at least " + bound(range.min);
  return fmt::format("from {} to {}", bound(range.min), bound(range.max));
}

SlotPtr make_slot(int& value, const KeyRange& range) {
  const KeyRange fitting{range.min, std::min<double>(range.max, std::numeric_limits<int>::max())};
  return ranged_slot(value, KeyType::integer, fitting, parse_integer, format_whole);
}

SlotPtr make_slot(std::int64_t& value, const KeyRange& range) {
  return ranged_slot(value, KeyType::integer, range, parse_integer, format_whole);
}

SlotPtr make_slot(std::uint64_t& value, const KeyRange& range) {
  const auto read = [&value](const std::string& text) {
    if (!is_all_digits(text) ||
        std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
      throw InputError(quote(text) + " is not a whole number from 0 to 2^64 - 1");
    }
  };
  return scalar_slot({KeyType::integer, range}, read, [&value] { return std::to_string(value); });
}

SlotPtr make_slot(double& value, const KeyRange& range) {
  return ranged_slot(value, range.is_share ? KeyType::share : KeyType::number, range,
                     range.is_share ? parse_share : parse_number, format_number);
}

SlotPtr make_slot(bool& value, const KeyRange& /*range*/) {
  const auto read = [&value](const std::string& text) {
    const std::string word = to_lower(text);
    const bool yes = word == "true" || word == "yes" || word == "on";
    if (!yes && word != "false" && word != "no" && word != "off")
      throw InputError(quote(text) + " is not true or false");
    value = yes;
  };
  return scalar_slot({KeyType::boolean}, read, [&value] { return value ? "true" : "false"; });
}

SlotPtr make_slot(std::string& value, const KeyRange& /*range*/) {
  return scalar_slot(
      {KeyType::text}, [&value](const std::string& text) { value = text; }, [&value] { return value; });
}

SlotPtr make_slot(Bytes& value, const KeyRange& range) {
  return ranged_slot(value, KeyType::size, range, range.bare_bytes ? parse_size_or_bytes : parse_size,
                     format_size);
}

SlotPtr make_slot(Duration& value, const KeyRange& range) {
  return ranged_slot(value, KeyType::duration, range, parse_duration, format_duration);
}

SlotPtr make_slot(ByteRate& value, const KeyRange& range) {
  return ranged_slot(value, KeyType::rate, range, parse_rate, format_rate);
}

SlotPtr make_slot(Span& value, const KeyRange& /*range*/) {
  const auto read = [&value](const std::string& text) {
    value = parse_span(text);
    if (format_span(value) == "0") throw InputError("it must be more than 0");
  };
  return scalar_slot({KeyType::span}, read, [&value] { return format_span(value); });
}

SlotPtr make_slot(HeuristicChoice& value, const KeyRange& /*range*/) {
  return std::make_unique<HeuristicSlot>(value);
}

SlotPtr choice_slot(std::vector<std::string> names, std::size_t index,
                    std::function<void(std::size_t)> choose) {
  auto read = [names, choose = std::move(choose)](const std::string& text) {
    std::string word = to_lower(trim(text));
    std::replace(word.begin(), word.end(), '-', '_');
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) throw InputError(unknown_name("value", text, names));
    choose(found - names.begin());
  };
  auto format = [name = names.at(index)] { return name; };
  return scalar_slot({.type = KeyType::choice, .choices = std::move(names)}, std::move(read),
                     std::move(format));
}

SlotPtr flags_slot(std::vector<std::string>& flags) {
  return std::make_unique<FlagsSlot>(flags);
}

SlotPtr version_slot() {
  const auto read = [](const std::string& text) {
    const std::int64_t version = parse_integer(text);
    if (version == scenario_format_version) return;
    throw InputError(
        fmt::format("this heapcast reads version {}, not {}{}", scenario_format_version, version,
                    version > scenario_format_version ? "; the file needs a newer heapcast" : ""));
  };
  return scalar_slot({KeyType::integer, {1, scenario_format_version}}, read,
                     [] { return std::to_string(scenario_format_version); });
}

}  // namespace heapcast
