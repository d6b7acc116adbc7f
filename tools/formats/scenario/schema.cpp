#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/formats/scenario/key_info.hpp"

namespace heapcast {
namespace {

using SchemaJson = nlohmann::ordered_json;

SchemaJson schema_of_key(const KeyInfo& key);

/// Amounts are strings with a unit. Which units are known is left to heapcast, whose message is clearer.
SchemaJson schema_of_amount(const KeyInfo& key, std::string_view unit, const char* example) {
  SchemaJson schema;
  schema["type"] = SchemaJson::array({"string", "integer"});
  schema["pattern"] = fmt::format(R"(^\+?[0-9.][0-9._eE+-]*\s*{}$)", unit);
  schema["minimum"] = key.range.min;
  schema["maximum"] = key.range.bare_bytes ? key.range.max : 0;
  schema["examples"].push_back(example);
  return schema;
}

SchemaJson schema_of_number(const KeyInfo& key) {
  SchemaJson schema;
  schema["type"] = key.type == KeyType::integer ? "integer" : "number";
  schema["minimum"] = key.range.min;
  if (key.range.max != KeyRange().max) schema["maximum"] = key.range.max;
  if (key.type == KeyType::share) {
    schema["type"] = SchemaJson::array({"number", "string"});
    schema["pattern"] = R"(^([0-9.]+\s*%|[0-9.]+e-[0-9]+)$)";
  }
  return schema;
}

SchemaJson schema_of_record(const KeyInfo& record) {
  SchemaJson schema;
  schema["type"] = "object";
  schema["additionalProperties"] = false;
  for (const KeyInfo& key : record.children) {
    SchemaJson property = schema_of_key(key);
    property["description"] =
        key.help + (key.default_text.empty() ? "" : " (default: " + key.default_text + ")");
    schema["properties"][key.name] = std::move(property);
    if (key.required) schema["required"].push_back(key.name);
  }
  return schema;
}

SchemaJson schema_of_key(const KeyInfo& key) {
  SchemaJson schema;
  switch (key.type) {
    case KeyType::integer:
    case KeyType::number:
    case KeyType::share:
      return schema_of_number(key);
    case KeyType::size:
      return schema_of_amount(key, "[A-Za-z]+", "256m");
    case KeyType::duration:
    case KeyType::span:
      return schema_of_amount(key, "[A-Za-z\u00b5\u03bc]+", "1.5s");
    case KeyType::rate:
      return schema_of_amount(key, R"([A-Za-z]+\s*/\s*[A-Za-z]+)", "200m/s");
    case KeyType::frequency:
    case KeyType::cpus:
      schema = schema_of_number(key);
      schema["type"] = SchemaJson::array({"number", "string"});
      schema["pattern"] =
          key.type == KeyType::cpus ? R"(^[0-9.]+m$)" : R"(^[0-9.][0-9._eE+-]*\s*/\s*[A-Za-z]+$)";
      break;
    case KeyType::record:
      return schema_of_record(key);
    case KeyType::flags:
      return SchemaJson::parse(R"({"type": ["string", "array", "null"], "items": {"type": "string"}})");
    case KeyType::heuristic:
      return SchemaJson::parse(R"({"type": ["string", "object"], "properties": {"name": {"type": "string"}},
                                   "additionalProperties": {"type": "number"}})");
    case KeyType::boolean:
    case KeyType::text:
      schema["type"] = key.type == KeyType::text ? "string" : "boolean";
      break;
    case KeyType::choice:
      schema["enum"] = key.choices;
      break;
    case KeyType::list:
    case KeyType::table:
      schema["type"] = key.type == KeyType::list ? "array" : "object";
      schema[key.type == KeyType::list ? "items" : "additionalProperties"] =
          schema_of_key(key.children.front());
      break;
    case KeyType::one_of:
      for (const KeyInfo& kind : key.children) schema["oneOf"].push_back(schema_of_record(kind));
      break;
  }
  return schema;
}

}  // namespace

std::string scenario_schema() {
  SchemaJson schema;
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "heapcast scenario";
  schema.update(schema_of_record(scenario_keys()));
  schema["properties"]["sweep"] = SchemaJson::parse(R"({
    "type": "object", "additionalProperties": false, "description": "read by heapcast sweep alone",
    "properties": {"vary": {"type": "object", "description": "by axis: a list of values, or a series"},
                   "seeds": {"type": "integer", "minimum": 1, "description": "runs at each point"},
                   "sample": {"type": "integer", "minimum": 1, "description": "points to choose at random"}}})");
  return schema.dump(2) + "\n";
}

}  // namespace heapcast
