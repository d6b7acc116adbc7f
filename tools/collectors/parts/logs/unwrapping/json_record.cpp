#include "tools/collectors/parts/logs/unwrapping/json_record.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"
#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {

/// Gathers the strings from the parser's events, which takes a third of the time of building a tree.
class JsonRecordReader::Collector {
 public:
  explicit Collector(JsonRecordReader& reader) : reader_(reader) {}

  bool string(std::string& value) {
    if (reader_.count_ == reader_.fields_.size()) reader_.fields_.emplace_back();
    Field& field = reader_.fields_[reader_.count_++];
    field.name = name_;
    field.value = value;
    field.depth = depth_;
    // As in "host": {"name": "web-1"}.
    field.names_sender = names_sender_field(name_ == "name" && depth_ == object_depth_ ? object_ : name_);
    return true;
  }
  bool key(std::string& name) {
    constexpr std::size_t longest_name = 100;  // each string of an array gets a copy
    name_.assign(name, 0, longest_name);
    return true;
  }
  bool start_object(std::size_t /*size*/) {
    object_ = name_;
    object_depth_ = ++depth_;
    return true;
  }
  bool end_object() { return --depth_ >= 0; }

  static bool start_array(std::size_t /*size*/) { return true; }
  static bool end_array() { return true; }
  static bool null() { return true; }
  static bool boolean(bool /*value*/) { return true; }
  static bool number_integer(std::int64_t /*value*/) { return true; }
  static bool number_unsigned(std::uint64_t /*value*/) { return true; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return true; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& /*error*/) {
    return false;
  }

 private:
  JsonRecordReader& reader_;
  std::string name_;
  std::string object_;  ///< the name of the one that was opened last
  int object_depth_ = 0;
  int depth_ = 0;
};

bool JsonRecordReader::read(std::string_view record) {
  count_ = 0;
  text_.clear();
  sender_.clear();
  partial_ = false;
  Collector collector(*this);
  if (!nlohmann::json::sax_parse(record.data(), record.data() + record.size(), &collector)) return false;
  const Field* message = message_field();
  if (message == nullptr) return true;
  int messages = 0;
  for (const Field& field : std::span(fields_).first(count_)) {
    if (field.depth == message->depth && field.name == message->name) {
      if (messages++ > 0 && !text_.ends_with('\n')) text_ += '\n';
      text_ += field.value;
    } else if (field.names_sender) {
      sender_.append(sender_.empty() ? "" : " ").append(field.value);
    } else if (field.value == "P") {
      partial_ = field.name == "logtag" || field.name == "_p";  // as Fluent Bit passes on CRI's mark
    }
  }
  if (messages > 1) sender_.clear();
  return true;
}

const JsonRecordReader::Field* JsonRecordReader::message_field() {
  const auto first = [&](auto test) {
    const std::span fields = std::span(fields_).first(count_);
    const auto found = std::ranges::find_if(fields, test);
    return found == fields.end() ? nullptr : &*found;
  };
  const Field* usual = first([&](const Field& field) { return field.name == message_name_; });
  if (usual != nullptr && (contains(usual->value, "GC(") || is_jvm_text(usual->value))) return usual;
  if (const Field* shown = first([](const Field& field) { return is_jvm_text(field.value); })) {
    message_name_ = shown->name;
    return shown;
  }
  return usual != nullptr ? usual : first([](const Field& field) { return names_message_field(field.name); });
}

}  // namespace heapcast
